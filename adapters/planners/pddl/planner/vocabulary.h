/* Between the names of a domain and the terms of a kit. */
#ifndef PDDL_VOCABULARY_H
#define PDDL_VOCABULARY_H

#include "language/model.h"

/* The task that every PDDL planner offers. Its arguments are the goal. */
#define ACHIEVE "achieve"

/* What a kit calls a predicate, a type or an action: its name as declared, or in lower case if that
 * was all in capitals. */
const char *kit_name(const symbol *declared);
/* The index of the symbol that has this name in any case, or NONE. */
uint32_t symbols_find_any_case(const symbols *declared, const char *name);
/* The fact or task with these arguments. NULL if the kit cannot make it. */
const ckit_term *kit_term(ckit *kit, const symbol *declared, const ckit_term *const *arguments);

/* The predicate of a fact. If the domain has none that fits, NONE, and `error` says why. */
uint32_t predicate_of(const ckit_pddl_domain *domain, const ckit_term *fact,
                      ckit_pddl_error *error);

typedef struct goal_reader {
    const ckit_pddl_domain *domain;
    ckit_pddl_error *error;
    /* May be NULL. */
    void (*visit)(uint32_t predicate, const ckit_term *fact, bool negated, void *context);
    void *context;
} goal_reader;

/* Visits each fact of a goal, which joins them with `and`, a list or `achieve`, and negates them
 * with `not` or `absent`. It passes over a variable. False if the term is not a goal. */
bool goal_read(const goal_reader *reader, const ckit_term *goal);

#endif
