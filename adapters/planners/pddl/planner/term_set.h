/* A set of a kit's terms, in the order of ckit_compare(). It keeps each while it has it. */
#ifndef PDDL_TERM_SET_H
#define PDDL_TERM_SET_H

#include <ckit/term.h>

typedef struct term_entry {
    const ckit_term *term;
    uint32_t symbol; /* the index of its predicate, type or action */
    uint32_t count;  /* of the times that it was added */
} term_entry;

/* All zeros is an empty set. */
typedef struct term_set {
    term_entry *items;
    size_t count, capacity;
} term_set;

bool term_set_has(const term_set *set, const ckit_term *term);
/* False if there is no memory. */
bool term_set_add(term_set *set, const ckit_term *term, uint32_t symbol);
/* Undoes one addition, if there was one. */
void term_set_remove(ckit *kit, term_set *set, const ckit_term *term);
void term_set_clear(ckit *kit, term_set *set);

#endif
