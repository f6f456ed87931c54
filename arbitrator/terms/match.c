/* Matching and substitution. */
#include "terms/match.h"

#include <string.h>

#include "terms/order.h"

const ckit_term *bindings_get(const struct bindings *bindings, const ckit_term *variable)
{
    for (uint32_t i = 0; i < bindings->count; i++)
        if (bindings->variables[i]->name == variable->name)
            return bindings->values[i];
    return NULL;
}

static bool add_binding(struct bindings *bindings, const ckit_term *variable,
                        const ckit_term *value)
{
    if (bindings->count == CKIT_MAX_VARIABLES)
        return false;
    bindings->variables[bindings->count] = variable;
    bindings->values[bindings->count++] = value;
    return true;
}

const ckit_term *bindings_as_list(struct store *store, const struct bindings *bindings)
{
    const ckit_term *items[2 * CKIT_MAX_VARIABLES];

    for (uint32_t i = 0; i < bindings->count; i++) {
        items[2 * i] = bindings->variables[i];
        items[2 * i + 1] = bindings->values[i];
    }
    return term_list(store, 2 * bindings->count, items);
}

void bindings_from_list(struct bindings *bindings, const ckit_term *list)
{
    bindings->count = 0;
    for (uint32_t i = 0; list && i + 1 < term_arity(list); i += 2)
        if (list->args[i]->kind == CKIT_VARIABLE && !is_wildcard(list->args[i]))
            add_binding(bindings, list->args[i], list->args[i + 1]);
}

const ckit_term *ckit_bound(const ckit_term *bindings, const char *name)
{
    struct bindings bound;

    bindings_from_list(&bound, bindings);
    for (uint32_t i = 0; i < bound.count; i++)
        if (strcmp(term_text(bound.variables[i]->name), name) == 0)
            return bound.values[i];
    return NULL;
}

bool bind_variables(struct bindings *bindings, const ckit_term *pattern)
{
    if (pattern->kind == CKIT_VARIABLE)
        return is_wildcard(pattern) || bindings_get(bindings, pattern) ||
               add_binding(bindings, pattern, pattern);
    for (uint32_t i = 0; !pattern->ground && i < pattern->count; i++)
        if (!bind_variables(bindings, pattern->args[i]))
            return false;
    return true;
}

const ckit_term *first_unbound(const struct bindings *bindings, const ckit_term *pattern)
{
    const ckit_term *unbound = NULL;

    if (pattern->kind == CKIT_VARIABLE)
        return bindings_get(bindings, pattern) ? NULL : pattern;
    for (uint32_t i = 0; !pattern->ground && !unbound && i < pattern->count; i++)
        unbound = first_unbound(bindings, pattern->args[i]);
    return unbound;
}

bool match(struct bindings *bindings, const ckit_term *pattern, const ckit_term *term)
{
    if (pattern->ground)
        return term_equal(pattern, term);
    if (pattern->kind == CKIT_VARIABLE) {
        if (is_wildcard(pattern))
            return true;
        const ckit_term *value = bindings_get(bindings, pattern);
        return value ? term_equal(value, term) : add_binding(bindings, pattern, term);
    }
    if (pattern->kind != term->kind || pattern->name != term->name || pattern->count != term->count)
        return false;
    for (uint32_t i = 0; i < pattern->count; i++)
        if (!match(bindings, pattern->args[i], term->args[i]))
            return false;
    return true;
}

bool matches(const ckit_term *pattern, const ckit_term *term)
{
    struct bindings bindings;

    if (pattern->ground)
        return term_equal(pattern, term);
    bindings.count = 0;
    return match(&bindings, pattern, term);
}

bool covers(const ckit_term *offered, const ckit_term *task)
{
    return offered == term_name(task) || matches(offered, task);
}

static const ckit_term *replace_bound(struct store *store, const ckit_term *term,
                                      const void *bindings)
{
    if (term->kind == CKIT_VARIABLE) {
        const ckit_term *value = bindings_get(bindings, term);
        return value ? value : term;
    }
    return term->ground ? term : term_map(store, term, replace_bound, bindings);
}

const ckit_term *substitute(struct store *store, const ckit_term *pattern,
                            const struct bindings *bindings)
{
    return bindings->count ? replace_bound(store, pattern, bindings) : pattern;
}

static const ckit_term *replace_with_wildcard(struct store *store, const ckit_term *term,
                                              const void *unused)
{
    (void)unused;
    if (term->kind == CKIT_VARIABLE && is_wildcard(term))
        return term;
    return term_variable(store, term_string(store, ""));
}

static const ckit_term *replace_variables(struct store *store, const ckit_term *term,
                                          const void *unused)
{
    if (term->kind == CKIT_VARIABLE)
        return replace_with_wildcard(store, term, unused);
    return term->ground ? term : term_map(store, term, replace_variables, unused);
}

const ckit_term *anonymise(struct store *store, const ckit_term *pattern)
{
    return replace_variables(store, pattern, NULL);
}

const ckit_term *generalise(struct store *store, const ckit_term *pattern)
{
    return term_map(store, pattern, replace_with_wildcard, NULL);
}
