/* The order of terms. ckit_compare() is the total one. */
#ifndef TERMS_ORDER_H
#define TERMS_ORDER_H

#include "terms/term.h"

/* ckit_compare(), with NULL before every term. */
static inline int term_order(const ckit_term *a, const ckit_term *b)
{
    if (a == b)
        return 0;
    return a && b ? ckit_compare(a, b) : a ? 1 : -1;
}

static inline bool term_equal(const ckit_term *a, const ckit_term *b)
{
    return term_order(a, b) == 0;
}

/* By value alone, and exactly: 1 equals 1.0, and 2^53 + 1 is more than the float 2^53. */
int term_order_numbers(const ckit_term *a, const ckit_term *b);

/* Compares only up to the pattern's first variable. All that a pattern can match is equal to it in
 * this order, and lies side by side in a tree of keys. */
int term_order_prefix(const ckit_term *pattern, const ckit_term *term);

/* Compares all but the parts that have no variable, which come after those that have. */
int term_order_shapes(const ckit_term *a, const ckit_term *b);
/* Compares all but the parts in which the pattern has a variable. */
int term_order_values(const ckit_term *term, const ckit_term *pattern);

#endif
