/* The plan library: plans in an index, by their triggers. */
#ifndef AGENTSPEAK_LIBRARY_H
#define AGENTSPEAK_LIBRARY_H

#include "mind/index.h"

struct candidates {
    struct filing *named, *general; /* the second: plans such as `+!G` */
};

/* The label gets `source`, and a name if it has none. */
void library_add(struct heap *heap, struct index *library, struct stencil plan, term *source,
                 bool last);

/* The plans that could be relevant to an event. */
struct candidates library_candidates(const struct index *library, enum term_kind kind,
                                     const term *literal);
/* In the library's order. NULL at the end. */
struct entry *library_next(struct candidates *candidates);
bool library_has(const struct index *library, enum term_kind kind, const term *literal);

/* Whether the label is one that the library has made up. */
bool is_made_up(const term *label);

#endif
