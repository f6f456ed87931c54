/* The order of terms, which `==`, `<` and `.sort` go by. */
#ifndef AGENTSPEAK_ORDER_H
#define AGENTSPEAK_ORDER_H

#include "terms/term.h"

/* Negative, zero or positive. Numbers come first, then strings, lists by length, literals by sign,
 * arity, name, arguments and annotations, and last of all variables. */
int compare_terms(struct heap *heap, term *left, term *right);

/* Whether an item equals `item`. The list may be NULL. */
bool list_contains(struct heap *heap, term *list, term *item);
term *list_sorted(struct heap *heap, term *list);
/* Sorted, and with no repeats. */
term *list_as_set(struct heap *heap, term *list);

#endif
