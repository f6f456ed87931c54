/* Reads conjunctions of literals: preconditions, effects, initial facts and goals. */
#include "language/formula.h"

#include <inttypes.h>

static argument read_parameter(const scope *in, const node *word)
{
    uint32_t index = in->parameters ? symbols_find(in->parameters, word->word) : NONE;
    if (index == NONE)
        pool_fail(in->memory, CKIT_PDDL_INVALID, word->at, "unknown variable \"%.60s\"; %s",
                  word->spelling,
                  in->parameters ? "add it to the action's :parameters"
                                 : "a problem names only objects");
    return (argument){.is_parameter = true, .index = index};
}

static argument read_argument(const scope *in, const node *word, uint32_t wanted_type)
{
    if (word->word && word->word[0] == '?')
        return read_parameter(in, word);
    expect_name(in->memory, word, word, "an object or a variable");
    uint32_t index = symbols_find(in->objects, word->word);
    if (index == NONE)
        pool_fail(in->memory, CKIT_PDDL_INVALID, word->at, "unknown object \"%.60s\"; %s",
                  word->spelling,
                  in->parameters ? "declare it in :constants, or write a variable with its \"?\""
                                 : "declare it in :objects");
    const symbol *types = in->domain->types.items;
    uint32_t type = in->objects->items[index].type;
    if (!in->parameters && !is_subtype(in->domain, type, wanted_type))
        pool_fail(in->memory, CKIT_PDDL_INVALID, word->at,
                  "\"%.60s\" is of type %.60s, but this argument is of type %.60s", word->spelling,
                  types[type].name, types[wanted_type].name);
    return (argument){.index = index};
}

static void check_equality(const scope *in, const node *atom)
{
    for (const node *item = atom->first; item; item = item->next)
        if (!item->word)
            fail_unsupported(in->memory, atom->at, "\"=\" on a function",
                             ":numeric-fluents or :action-costs");
    if (in->asserts)
        pool_fail(in->memory, CKIT_PDDL_INVALID, atom->at,
                  "\"=\" can only be tested; use it in a precondition or a goal");
}

/* A declared predicate comes first, so that a domain can have one named `assign` or `when`. */
static uint32_t read_predicate(const scope *in, const node *atom)
{
    if (!atom->first || !atom->first->word || atom->first->word[0] == ':')
        fail_expecting(in->memory, atom, NULL, "a fact in brackets, such as (on a b)");
    const node *name = atom->first;
    uint32_t predicate = symbols_find(&in->domain->predicates, name->word);
    if (predicate == EQUALITY)
        check_equality(in, atom);
    if (predicate != NONE)
        return predicate;
    refuse_unsupported(in->memory, name);
    pool_fail(in->memory, CKIT_PDDL_INVALID, name->at,
              "unknown predicate \"%.60s\"; declare it in the domain's :predicates",
              name->spelling);
}

literal formula_read_atom(const scope *in, const node *atom, bool negated)
{
    uint32_t index = read_predicate(in, atom), given = 0;
    const symbol *predicate = &in->domain->predicates.items[index];
    for (const node *item = atom->first->next; item; item = item->next)
        given++;
    if (given != predicate->arity)
        pool_fail(in->memory, CKIT_PDDL_INVALID, atom->at,
                  "\"%.60s\" takes %" PRIu32 " argument%s, but here it has %" PRIu32,
                  predicate->name, predicate->arity, predicate->arity == 1 ? "" : "s", given);

    argument *arguments = pool_allocate(in->memory, given, sizeof *arguments);
    const node *item = atom->first->next;
    for (uint32_t i = 0; i < given; i++, item = item->next)
        arguments[i] = read_argument(in, item, predicate->parameter_types[i]);
    return (literal){index, negated, arguments};
}

static literal read_negation(const scope *in, const node *negation)
{
    const node *atom = expect_list(in->memory, negation->first->next, negation, "a fact to negate");
    expect_end(in->memory, atom);
    if (is_headed(atom, "and") || is_headed(atom, "not"))
        fail_unsupported(in->memory, negation->at, "\"not\" of more than a fact",
                         ":disjunctive-preconditions");
    return formula_read_atom(in, atom, true);
}

void formula_read(const scope *in, const node *formula, literals *out)
{
    if (is_headed(formula, "and"))
        for (const node *part = formula->first->next; part; part = part->next)
            formula_read(in, part, out);
    else if (is_headed(formula, "not"))
        APPEND(in->memory, out, read_negation(in, formula));
    else if (formula->word || formula->first) /* `()` says nothing */
        APPEND(in->memory, out, formula_read_atom(in, formula, false));
}
