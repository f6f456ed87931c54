/* Between the names of a domain and the terms of a kit. */
#include "planner/vocabulary.h"

#include "language/syntax.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *kit_name(const symbol *declared)
{
    return strpbrk(declared->spelling, "abcdefghijklmnopqrstuvwxyz") ? declared->spelling
                                                                     : declared->name;
}

uint32_t symbols_find_any_case(const symbols *declared, const char *name)
{
    char *copy = strdup(name);
    uint32_t index = symbols_find(declared, copy ? fold_case(copy) : name);
    free(copy);
    return index;
}

const ckit_term *kit_term(ckit *kit, const symbol *declared, const ckit_term *const *arguments)
{
    return ckit_compound(kit, kit_name(declared), declared->arity, arguments);
}

uint32_t predicate_of(const ckit_pddl_domain *domain, const ckit_term *fact, ckit_pddl_error *error)
{
    if (ckit_kind_of(fact) != CKIT_STRING && ckit_kind_of(fact) != CKIT_COMPOUND) {
        char text[64];
        ckit_format(fact, text, sizeof text);
        error_set(error, CKIT_PDDL_INVALID, "found %s, but expected a fact such as on(a, b)", text);
        return NONE;
    }
    uint32_t index = symbols_find_any_case(&domain->predicates, ckit_name(fact));
    if (index == NONE || index == EQUALITY) {
        error_set(error, CKIT_PDDL_INVALID, "the domain \"%.60s\" has no predicate \"%.60s\"",
                  domain->name, ckit_name(fact));
        return NONE;
    }
    uint32_t arity = domain->predicates.items[index].arity;
    if (ckit_arity(fact) == arity)
        return index;
    error_set(error, CKIT_PDDL_INVALID,
              "\"%.60s\" takes %" PRIu32 " argument%s, but here it has %zu", ckit_name(fact), arity,
              arity == 1 ? "" : "s", ckit_arity(fact));
    return NONE;
}

/* A predicate of the domain's own comes before a word of ours. */
static bool is_joined_by(const goal_reader *reader, const ckit_term *goal, const char *operator,
                         const char * word)
{
    if (ckit_kind_of(goal) == CKIT_OPERATOR)
        return strcmp(ckit_name(goal), operator) == 0;
    return ckit_kind_of(goal) == CKIT_COMPOUND && strcmp(ckit_name(goal), word) == 0 &&
           symbols_find(&reader->domain->predicates, word) == NONE;
}

static bool read_fact(const goal_reader *reader, const ckit_term *fact, bool negated)
{
    if (ckit_kind_of(fact) == CKIT_VARIABLE)
        return true;
    uint32_t predicate = predicate_of(reader->domain, fact, reader->error);
    if (predicate != NONE && reader->visit)
        reader->visit(predicate, fact, negated, reader->context);
    return predicate != NONE;
}

bool goal_read(const goal_reader *reader, const ckit_term *goal)
{
    bool negates = is_joined_by(reader, goal, "not", "absent"), whole = true;
    if (!negates && !is_joined_by(reader, goal, "and", ACHIEVE) && ckit_kind_of(goal) != CKIT_LIST)
        return read_fact(reader, goal, false);
    for (size_t i = 0; whole && i < ckit_arity(goal); i++)
        whole = negates ? read_fact(reader, ckit_arg(goal, i), true)
                        : goal_read(reader, ckit_arg(goal, i));
    return whole;
}

static int arity_in(const symbols *declared, const char *name)
{
    uint32_t index = symbols_find_any_case(declared, name);
    return index == NONE ? -1 : (int)declared->items[index].arity;
}

int ckit_pddl_predicate_arity(const ckit_pddl_domain *domain, const char *name)
{
    return arity_in(&domain->predicates, name);
}

int ckit_pddl_action_arity(const ckit_pddl_domain *domain, const char *name)
{
    return arity_in(&domain->actions, name);
}
