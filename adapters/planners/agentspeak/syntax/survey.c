/* Walks a clause, and keeps track of whether each part is run, tested or only data. */
#include "syntax/survey.h"

#include "actions/action.h"

enum setting { AS_DATA, AS_FORMULA, AS_STEP, AS_TRIGGER, AS_OPERAND };

static enum setting setting_in_call(const term *call, uint32_t index)
{
    const struct action *action = call->name->action;
    if (call->kind == TERM_FUNCTION)
        return action && action->formula == 1 ? AS_FORMULA : AS_DATA;
    return action && action->formula == index + 1 ? AS_FORMULA : AS_DATA;
}

static enum setting setting_inside(const term *whole, enum setting setting, uint32_t index)
{
    static const enum setting in_plan[] = {AS_DATA, AS_TRIGGER, AS_FORMULA, AS_STEP};
    switch (whole->kind) {
    case TERM_LITERAL:
    case TERM_FUNCTION:
        return setting_in_call(whole, index);
    case TERM_PLAN:
        return in_plan[index];
    case TERM_RULE:
        return index ? AS_FORMULA : AS_DATA;
    case TERM_BODY: /* a formula is one only in .wait({+b}) */
        return setting == AS_FORMULA ? AS_TRIGGER : AS_STEP;
    case TERM_ADD:
    case TERM_REMOVE:
        return setting == AS_TRIGGER ? AS_FORMULA : AS_DATA;
    case TERM_NOT:
    case TERM_AND:
    case TERM_OR:
    case TERM_TEST:
    case TERM_IF:
    case TERM_WHILE:
    case TERM_FOR:
        return index && whole->kind >= TERM_IF ? AS_STEP : AS_FORMULA;
    default:
        return is_expression(whole) ? AS_OPERAND : AS_DATA;
    }
}

static void report(const struct survey *survey, const term *part, enum setting setting)
{
    if (part->kind == TERM_FUNCTION || (is_internal_action(part) && setting == AS_OPERAND))
        survey->found(survey->context, USE_FUNCTION, part);
    else if (is_internal_action(part) && setting != AS_DATA)
        survey->found(survey->context, setting == AS_STEP ? USE_STEP : USE_CONDITION, part);
    else if (part->kind == TERM_LITERAL && setting == AS_FORMULA)
        survey->found(survey->context, USE_BELIEF, part);
    else if (part->kind == TERM_LITERAL && setting == AS_STEP)
        survey->found(survey->context, USE_ACTION, part);
    else if (part->kind == TERM_ON_GOAL && part->args[0]->kind == TERM_LITERAL)
        survey->found(survey->context, USE_GOAL, part->args[0]);
}

static void walk(const struct survey *survey, const term *part, enum setting setting)
{
    heap_descend(survey->heap);
    for (report(survey, part, setting); part->arity; report(survey, part, setting)) {
        uint32_t last = part->arity - 1;
        heap_spend(survey->heap);
        for (uint32_t i = 0; i < last; i++)
            walk(survey, part->args[i], setting_inside(part, setting, i));
        setting = setting_inside(part, setting, last);
        part = part->args[last];
    }
    heap_ascend(survey->heap);
}

void survey_clause(const struct survey *survey, const term *clause)
{
    walk(survey, clause, AS_DATA);
}

void survey_formula(const struct survey *survey, const term *formula)
{
    walk(survey, formula, AS_FORMULA);
}
