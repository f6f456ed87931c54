/* The order of terms. */
#include "terms/order.h"

#include "base/tree.h"

/* Kinds of one family are ordered among each other. */
static ckit_kind family_of(const ckit_term *term)
{
    if (term->kind == CKIT_FLOAT)
        return CKIT_INT;
    return term->kind == CKIT_COMPOUND ? CKIT_STRING : term->kind;
}

static int order_int_float(int64_t whole, double real)
{
    if (real >= 0x1p63 || real < -0x1p63)
        return real > 0 ? -1 : 1;

    int64_t truncated = (int64_t)real;
    return whole != truncated ? COMPARE(whole, truncated) : COMPARE((double)truncated, real);
}

int term_order_numbers(const ckit_term *a, const ckit_term *b)
{
    if (a->kind == b->kind)
        return a->kind == CKIT_INT ? COMPARE(a->whole, b->whole) : COMPARE(a->real, b->real);
    return a->kind == CKIT_INT ? order_int_float(a->whole, b->real)
                               : -order_int_float(b->whole, a->real);
}

/* Everything but the arguments. */
static int order_heads(const ckit_term *a, const ckit_term *b)
{
    if (family_of(a) != family_of(b))
        return COMPARE(family_of(a), family_of(b));
    if (a->kind == CKIT_BOOL)
        return COMPARE(a->truth, b->truth);
    if (term_is_number(a)) {
        int order = term_order_numbers(a, b);
        return order ? order : COMPARE(a->kind, b->kind);
    }
    if (term_name(a) != term_name(b))
        return term_order_names(term_name(a), term_name(b));
    return COMPARE(term_arity(a), term_arity(b));
}

int term_order_whole(const ckit_term *a, const ckit_term *b)
{
    int order = order_heads(a, b);

    for (uint32_t i = 0; order == 0 && i < term_arity(a); i++)
        order = term_compare(a->args[i], b->args[i]);
    return order;
}

int ckit_compare(const ckit_term *a, const ckit_term *b)
{
    return term_compare(a, b);
}

int term_order_open(const ckit_term *pattern, const ckit_term *term)
{
    if (pattern->kind == CKIT_VARIABLE)
        return 0;

    int order = order_heads(pattern, term);
    for (uint32_t i = 0; order == 0 && i < pattern->count; i++) {
        order = term_order_prefix(pattern->args[i], term->args[i]);
        if (!pattern->args[i]->ground)
            break;
    }
    return order;
}

int term_order_shapes(const ckit_term *a, const ckit_term *b)
{
    if (a == b || a->ground || b->ground)
        return COMPARE(a->ground, b->ground);

    int order = order_heads(a, b);
    for (uint32_t i = 0; order == 0 && i < a->count; i++)
        order = term_order_shapes(a->args[i], b->args[i]);
    return order;
}

int term_order_values(const ckit_term *term, const ckit_term *pattern)
{
    if (pattern->ground)
        return term_compare(term, pattern);
    if (pattern->kind == CKIT_VARIABLE)
        return 0;

    int order = order_heads(term, pattern);
    for (uint32_t i = 0; order == 0 && i < pattern->count; i++)
        order = term_order_values(term->args[i], pattern->args[i]);
    return order;
}
