/* A run's failures, memory and lists of terms. */
#include "stage.h"

void stage_no_memory(struct stage *stage)
{
    if (stage->failure == CKIT_OK)
        ckit_mission_no_memory(stage->mission);
    stage->failure = CKIT_NO_MEMORY;
    ckit_stop(stage->kit);
}

bool stage_check(struct stage *stage, bool succeeded)
{
    if (succeeded || stage->failure != CKIT_OK)
        return succeeded;
    stage->failure = ckit_last_error(stage->kit)->status;
    ckit_mission_error(stage->mission, NULL, "%s", ckit_last_error(stage->kit)->message);
    ckit_stop(stage->kit);
    return false;
}

void *stage_take(struct stage *stage, size_t count, size_t size)
{
    void *memory = ckit_mission_allocate(stage->mission, count ? count : 1, size);

    if (!memory) {
        stage->failure = CKIT_NO_MEMORY;
        ckit_stop(stage->kit);
    }
    return memory;
}

void terms_add(struct stage *stage, struct terms *terms, const ckit_term *term)
{
    if (!stage_check(stage, term))
        return;
    if (terms->count == terms->capacity) {
        size_t capacity = 2 * terms->capacity + 4;
        const ckit_term **items = stage_take(stage, capacity, sizeof *items);

        if (!items)
            return;
        for (size_t i = 0; i < terms->count; i++)
            items[i] = terms->items[i];
        *terms = (struct terms){items, terms->count, capacity};
    }
    terms->items[terms->count++] = ckit_keep(term);
}

const ckit_term *terms_take(struct stage *stage, struct terms *terms, size_t first)
{
    size_t count = terms->count - first;
    const ckit_term *list = ckit_list(stage->kit, count, count ? terms->items + first : NULL);

    while (terms->count > first)
        ckit_release(stage->kit, terms->items[--terms->count]);
    return list;
}

bool terms_have(const struct terms *terms, const ckit_term *term)
{
    for (size_t i = 0; i < terms->count; i++)
        if (ckit_compare(terms->items[i], term) == 0)
            return true;
    return false;
}

void add_patterns(struct stage *stage, struct terms *patterns, const ckit_term *condition)
{
    ckit_kind kind = condition ? ckit_kind_of(condition) : CKIT_VARIABLE;

    if ((kind == CKIT_STRING || kind == CKIT_COMPOUND) && !terms_have(patterns, condition))
        terms_add(stage, patterns, condition);
    if (kind != CKIT_OPERATOR)
        return;
    /* The right side of a comparison is a value. */
    size_t operands = strcmp(ckit_name(condition), "and") == 0 ? ckit_arity(condition) : 1;

    for (size_t i = 0; i < operands; i++)
        add_patterns(stage, patterns, ckit_arg(condition, i));
}

bool covers(ckit *kit, const ckit_term *pattern, const ckit_term *task)
{
    return strcmp(ckit_name(pattern), ckit_name(task)) == 0 &&
           (ckit_arity(pattern) == 0 || ckit_match(kit, pattern, task));
}

bool holds(const ckit_answer *answer, const ckit_solution *solution)
{
    return ckit_kind_of(answer->condition) == CKIT_OPERATOR || ckit_as_bool(solution->facts->value);
}

bool is_team_role(const char *name)
{
    return name && strncmp(name, TEAM_ROLE, strlen(TEAM_ROLE)) == 0;
}
