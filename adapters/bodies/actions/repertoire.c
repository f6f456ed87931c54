/* Patterns with no variable are looked up. The others are tried from the most specific down. */
#include "repertoire.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
    const ckit_term *pattern; /* kept */
    const action *action;
    bool repeats; /* a variable */
} entry;

struct repertoire {
    ckit *kit;
    size_t count, loose; /* the first `loose` entries match more than one task */
    entry entries[];
};

static bool is_exact(const ckit_term *pattern)
{
    return ckit_arity(pattern) > 0 && ckit_is_ground(pattern);
}

static size_t count_named_variables(const ckit_term *term)
{
    size_t count = ckit_kind_of(term) == CKIT_VARIABLE && *ckit_name(term);
    for (size_t i = 0; i < ckit_arity(term); i++)
        count += count_named_variables(ckit_arg(term, i));
    return count;
}

/* As ckit_compare(), but any two variables are in the order `of_variables`. */
static int compare_patterns(const ckit_term *a, const ckit_term *b, int of_variables)
{
    if (ckit_kind_of(a) == CKIT_VARIABLE && ckit_kind_of(b) == CKIT_VARIABLE)
        return of_variables;
    if (ckit_kind_of(a) != ckit_kind_of(b) || ckit_arity(a) != ckit_arity(b) || !ckit_arity(a) ||
        (ckit_name(a) && strcmp(ckit_name(a), ckit_name(b)) != 0))
        return ckit_compare(a, b);
    int order = 0;
    for (size_t i = 0; order == 0 && i < ckit_arity(a); i++)
        order = compare_patterns(ckit_arg(a, i), ckit_arg(b, i), of_variables);
    return order;
}

static int by_specificity(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    int order = is_exact(a->pattern) - is_exact(b->pattern);
    if (order == 0)
        order = compare_patterns(a->pattern, b->pattern, a->repeats - b->repeats);
    return order ? order : (a->action > b->action) - (a->action < b->action);
}

static int by_pattern(const void *task, const void *item)
{
    return ckit_compare(task, ((const entry *)item)->pattern);
}

repertoire *actions_learn(const action_set *set, ckit_part *part)
{
    repertoire *known = malloc(sizeof *known + set->count * sizeof(entry));
    if (!known)
        return NULL;
    *known = (repertoire){.kit = ckit_mission_kit(set->mission)};
    for (const action *next = set->actions; next < set->actions + set->count; next++) {
        const ckit_term *pattern =
            ckit_part_bind(part, ckit_config_term(set->mission, next->pattern));
        const ckit_term *distinct = ckit_match(known->kit, pattern, pattern);
        if (!distinct) {
            actions_forget(known);
            return NULL;
        }
        known->entries[known->count++] = (entry){
            ckit_keep(pattern), next, ckit_arity(distinct) / 2 < count_named_variables(pattern)};
        known->loose += !is_exact(pattern);
    }
    qsort(known->entries, known->count, sizeof(entry), by_specificity);
    return known;
}

void actions_forget(repertoire *known)
{
    for (size_t i = 0; known && i < known->count; i++)
        ckit_release(known->kit, known->entries[i].pattern);
    free(known);
}

const action *actions_choose(const repertoire *known, const ckit_term *task,
                             const ckit_term **bindings)
{
    const entry *found = bsearch(task, known->entries + known->loose, known->count - known->loose,
                                 sizeof(entry), by_pattern);
    *bindings = NULL;
    for (size_t i = known->loose; !found && i-- > 0;) {
        const entry *next = &known->entries[i];
        if (strcmp(next->action->name, ckit_name(task)) != 0)
            continue;
        *bindings = ckit_arity(next->pattern) ? ckit_match(known->kit, next->pattern, task) : NULL;
        if (*bindings || ckit_arity(next->pattern) == 0)
            found = next;
    }
    return found ? found->action : NULL;
}
