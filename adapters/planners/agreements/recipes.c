/* Checks a library, and matches its recipes with tasks. */
#include "recipes.h"

#include "acts.h"

#include <string.h>

enum { MAX_RECIPE_STEPS = 32, MAX_PAIRINGS_TRIED = 10000 };

static const keyword grammar[] = {
    {"recipe", NULL, "deliver(?box, ?room)"},
    {"when", "recipe", "heavy(?box)"},
    {"step", "recipe", "by(?peer, go(?room))"},
    {"then", "recipe", "both(lift(?box))"},
    {"refuse", NULL, "go(cellar)"},
    {"discuss", NULL, "deliver(_, _)"},
    {0},
};

static const ckit_term *task_of(const ckit_term *step)
{
    if (is_form(step, "then", 1))
        step = item(step, 0);
    if (is_form(step, "both", 1))
        return item(step, 0);
    return is_form(step, "by", 2) ? item(step, 1) : step;
}

static const ckit_term *condition_of(const outline *text, const clause *recipe)
{
    const clause *first = outline_under(text, recipe);
    return first && clause_is(first, "when") ? first->term : NULL;
}

/* ---- Checking ---- */

static bool is_variable(const ckit_term *term)
{
    return term && ckit_kind_of(term) == CKIT_VARIABLE;
}

static bool binds(const ckit_term *binder, const char *name)
{
    if (binder && ckit_kind_of(binder) == CKIT_OPERATOR && is_word(binder, "not"))
        return false;
    for (size_t i = 0; i < count_of(binder); i++)
        if (binds(item(binder, i), name))
            return true;
    return is_variable(binder) && *name && is_word(binder, name);
}

static const ckit_term *first_unbound(const ckit_term *term, const ckit_term *head,
                                      const ckit_term *condition)
{
    const char *name = word(term);
    if (is_variable(term) && strcmp(name, "self") != 0 && strcmp(name, "peer") != 0)
        return binds(head, name) || binds(condition, name) ? NULL : term;
    const ckit_term *found = NULL;
    for (size_t i = 0; !found && i < count_of(term); i++)
        found = first_unbound(item(term, i), head, condition);
    return found;
}

static void check_task(outline *text, const clause *line, const ckit_term *what)
{
    if (ckit_kind_of(what) != CKIT_STRING && ckit_kind_of(what) != CKIT_COMPOUND)
        outline_fault(text, line, "expected a task, as in: %s %s", line->keyword->name,
                      line->keyword->example);
    else if (!act_fits(line->term))
        outline_fault(text, line, TOO_LARGE);
}

static void check_step(outline *text, const clause *recipe, const clause *line)
{
    const ckit_term *step = line->term, *what = task_of(step), *who = item(step, 0);
    const ckit_term *unbound = first_unbound(step, recipe->term, condition_of(text, recipe));
    if (is_word(what, "by") || is_word(what, "both") || is_word(step, "then"))
        outline_fault(text, line, "a step is a task, by(AGENT, TASK) or both(TASK)");
    else if (is_form(step, "by", 2) && !is_variable(who) &&
             (is_word(who, "self") || is_word(who, "peer")))
        outline_fault(text, line, "write ?%s, with its question mark", word(who));
    else if (unbound)
        outline_fault(text, line, "%s is unbound; name it in the recipe's task or in its `when`",
                      ckit_text(text->kit, unbound));
    else if (!is_variable(what))
        check_task(text, line, what);
}

/* The head's variables will have values by the time that the condition is asked. */
static const ckit_term *stand_ins(ckit *kit, const ckit_term *head, const ckit_term *condition)
{
    if (is_variable(head) && *word(head))
        return ckit_substitute(kit, condition, LIST(kit, head, ckit_int(kit, 0)));
    for (size_t i = 0; i < count_of(head); i++)
        condition = stand_ins(kit, item(head, i), condition);
    return condition;
}

static void check_recipe(outline *text, const clause *recipe)
{
    ckit *kit = text->kit;
    const ckit_term *known = LIST(kit, recipe->term, ckit_parse(kit, "[?self, ?peer]"));
    size_t steps = 0;
    for (const clause *line = recipe; (line = outline_under(text, line));) {
        if (!clause_is(line, "when") && ++steps == MAX_RECIPE_STEPS + 1)
            outline_fault(text, line, "a recipe may have %d steps", MAX_RECIPE_STEPS);
        else if (!clause_is(line, "when"))
            check_step(text, recipe, line);
        else if (line != recipe + 1)
            outline_fault(text, line, "a recipe has one `when`, before its steps; use `and`");
        else if (!ckit_condition_variables(kit, stand_ins(kit, known, line->term)))
            outline_fault(text, line, "%s", ckit_last_error(kit)->message);
    }
}

bool recipes_read(outline *text)
{
    if (!outline_read(text, grammar))
        return false;
    for (const clause *line = text->clauses; line < text->clauses + text->count; line++) {
        if (!line->keyword->section)
            check_task(text, line, line->term);
        if (clause_is(line, "recipe"))
            check_recipe(text, line);
    }
    return text->faults == 0;
}

/* ---- Using ---- */

/* With the two agents' names, or NULL if it does not match. */
static const ckit_term *head_bindings(const recipes *library, const clause *line,
                                      const ckit_term *what)
{
    ckit *kit = library->text.kit;
    const ckit_term *found =
        ckit_match(kit, ckit_substitute(kit, line->term, library->names), what);
    return found ? joined(kit, library->names, found) : NULL;
}

static const clause *find(const recipes *library, const char *name, const ckit_term *what,
                          size_t skipped)
{
    for (const clause *line = NULL; (line = outline_next(&library->text, line, name));)
        if (is_word(line->term, word(what)) && head_bindings(library, line, what) && skipped-- == 0)
            return line;
    return NULL;
}

bool recipes_mention(const recipes *library, const char *name, const ckit_term *what)
{
    return find(library, name, what, 0) != NULL;
}

const clause *recipes_find(const recipes *library, const ckit_term *what, size_t skipped)
{
    return find(library, "recipe", what, skipped);
}

const ckit_term *recipe_condition(const recipes *library, const clause *recipe,
                                  const ckit_term *what)
{
    return ckit_substitute(library->text.kit, condition_of(&library->text, recipe),
                           head_bindings(library, recipe, what));
}

const ckit_term *recipe_steps(const recipes *library, const clause *recipe, const ckit_term *what,
                              const ckit_term *solution)
{
    ckit *kit = library->text.kit;
    builder steps = {0};
    for (const clause *line = recipe; (line = outline_under(&library->text, line));)
        if (!clause_is(line, "when"))
            builder_add(&steps,
                        clause_is(line, "then") ? TERM(kit, "then", line->term) : line->term);
    return ckit_substitute(kit, builder_finish(&steps, kit, NULL),
                           joined(kit, head_bindings(library, recipe, what), solution));
}

/* ---- Recognising ---- */

typedef struct pairing {
    ckit *kit;
    const ckit_term *steps;
    unsigned tried;
} pairing;

/* Pairs the patterns from `first` on with the steps that are not yet `taken`. */
static bool pairs_up(pairing *search, const ckit_term *patterns, size_t first, uint64_t taken)
{
    if (!patterns || first == count_of(patterns))
        return patterns != NULL;
    for (size_t i = 0; i < count_of(patterns) && search->tried++ < MAX_PAIRINGS_TRIED; i++) {
        const ckit_term *found = ckit_match(search->kit, task_of(item(patterns, first)),
                                            task_of(item(search->steps, i)));
        uint64_t bit = UINT64_C(1) << i;
        if (found && !(taken & bit) &&
            pairs_up(search, ckit_substitute(search->kit, patterns, found), first + 1, taken | bit))
            return true;
    }
    return false;
}

bool recipes_explain(const recipes *library, const ckit_term *what, const ckit_term *steps)
{
    ckit *kit = library->text.kit;
    const clause *recipe;
    for (size_t i = 0; (recipe = recipes_find(library, what, i)); i++) {
        const ckit_term *patterns = recipe_steps(library, recipe, what, empty_list(kit));
        if (count_of(patterns) == count_of(steps) &&
            pairs_up(&(pairing){kit, steps, 0}, patterns, 0, 0))
            return true;
    }
    return false;
}
