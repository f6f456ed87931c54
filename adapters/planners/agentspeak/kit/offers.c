/* Reads offers from a program's text. */
#include "kit/offers.h"

#include "terms/annotations.h"

#include <string.h>

static term *goal_of(const struct clause *clause)
{
    const term *plan = clause->stencil.term;
    if (plan->kind != TERM_PLAN || plan->args[PLAN_TRIGGER]->kind != TERM_ON_GOAL)
        return NULL;
    term *goal = plan->args[PLAN_TRIGGER]->args[0];
    return goal->kind == TERM_LITERAL ? goal : NULL;
}

term *offered_goal(const struct clause *clause)
{
    term *goal = goal_of(clause);
    if (!goal || is_named(goal, "kqml_received", 4) || is_named(goal, "true", 0) ||
        is_named(goal, "false", 0))
        return NULL;
    return goal;
}

const ckit_term *narrow_offer(ckit *kit, const ckit_term *goal, const char *allowed)
{
    if (!goal || strcmp(allowed, ckit_name(goal)) == 0)
        return goal;
    const ckit_term *pattern = ckit_parse(kit, allowed);
    if (pattern && ckit_match(kit, pattern, goal))
        return goal;
    return pattern && ckit_match(kit, goal, pattern) ? pattern : NULL;
}

ckit_offer_options offer_options(const ckit_agentspeak_program *program, const term *goal)
{
    ckit_offer_options options = {0};
    for (const struct clause *each = program->annotated; each; each = each->next_annotated) {
        const term *other = goal_of(each);
        if (!other || other->name != goal->name || other->arity != goal->arity)
            continue;
        const term *label = each->stencil.term->args[PLAN_LABEL];
        const term *price = annotation_find(label, "price", 1);
        options.together |= annotation_find(label, "together", 0) != NULL;
        if (price && price->args[0]->kind == TERM_NUMBER) {
            options.pricing = CKIT_PRICE_FIXED;
            options.price = price->args[0]->number;
        }
    }
    return options;
}
