/* The order of terms. ckit_compare() is the total one. */
#ifndef TERMS_ORDER_H
#define TERMS_ORDER_H

#include "terms/term.h"

/* The slow halves of term_compare() and term_order_prefix(). */
int term_order_whole(const ckit_term *a, const ckit_term *b);
int term_order_open(const ckit_term *pattern, const ckit_term *term);

static inline int term_order_names(const ckit_term *a, const ckit_term *b)
{
    int initials = (unsigned char)*term_text(a) - (unsigned char)*term_text(b);

    return initials ? initials : strcmp(term_text(a), term_text(b));
}

/* ckit_compare(), inline. */
static inline int term_compare(const ckit_term *a, const ckit_term *b)
{
    if (a == b)
        return 0;
    if (a->kind == CKIT_STRING && b->kind == CKIT_STRING)
        return term_order_names(a, b);
    return term_order_whole(a, b);
}

/* term_compare(), with NULL before every term. */
static inline int term_order(const ckit_term *a, const ckit_term *b)
{
    if (a == b)
        return 0;
    return a && b ? term_compare(a, b) : a ? 1 : -1;
}

static inline bool term_equal(const ckit_term *a, const ckit_term *b)
{
    return a == b || (a && b && a->kind != CKIT_STRING && term_order_whole(a, b) == 0);
}

/* By value alone, and exactly: 1 equals 1.0, and 2^53 + 1 is more than the float 2^53. */
int term_order_numbers(const ckit_term *a, const ckit_term *b);

/* Compares only up to the pattern's first variable. All that a pattern can match is equal to it in
 * this order, and lies side by side in a tree of keys. */
static inline int term_order_prefix(const ckit_term *pattern, const ckit_term *term)
{
    return pattern->ground ? term_compare(pattern, term) : term_order_open(pattern, term);
}

/* Compares all but the parts that have no variable, which come after those that have. */
int term_order_shapes(const ckit_term *a, const ckit_term *b);
/* Compares all but the parts in which the pattern has a variable. */
int term_order_values(const ckit_term *term, const ckit_term *pattern);

#endif
