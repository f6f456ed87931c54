/* How a term is allocated, for term.c and names.c alone. */
#ifndef TERMS_MAKE_H
#define TERMS_MAKE_H

#include "terms/term.h"

static inline size_t term_size(ckit_kind kind, size_t count)
{
    return sizeof(ckit_term) + (kind == CKIT_STRING ? sizeof(struct string_tail) + count + 1
                                                    : count * sizeof(ckit_term *));
}

STORE_INLINE ckit_term *term_make(struct store *store, ckit_kind kind, size_t count)
{
    ckit_term *term = store_take(store, term_size(kind, count));

    term->kind = kind;
    term->count = (uint32_t)count;
    term->ground = kind != CKIT_VARIABLE && kind != CKIT_OPERATOR;
    term_borrow(store, term);
    return term;
}

/* Takes a string that is being freed out of the table of names. */
void names_drop(struct store *store, const ckit_term *name);

#endif
