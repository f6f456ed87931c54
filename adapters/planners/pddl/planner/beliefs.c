/* The group's beliefs in the domain's terms. */
#include "planner/beliefs.h"

#include "planner/vocabulary.h"

#include <stdio.h>
#include <stdlib.h>

/* One watch. Each of its solutions puts `head`, as that binds it, into a set. */
typedef struct feed {
    beliefs *held;
    term_set *into;
    const ckit_term *head; /* kept */
    uint32_t symbol;
    bool answered, incomplete;
} feed;

/* ---- Watching ---- */

/* NULL for a false fact, which the answer to a lone pattern lists too. */
static const ckit_term *term_of(const feed *source, const ckit_answer *answer,
                                const ckit_solution *solution)
{
    if (ckit_kind_of(answer->condition) != CKIT_OPERATOR && !ckit_as_bool(solution->facts[0].value))
        return NULL;
    return ckit_substitute(source->held->kit, source->head, solution->bindings);
}

static void on_change(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    feed *source = context;
    beliefs *held = source->held;
    for (size_t i = 0; i < answer->count; i++) {
        const ckit_term *added = term_of(source, answer, &answer->solutions[i]);
        if (added && !term_set_add(source->into, added, source->symbol))
            ckit_mission_no_memory(held->given->mission);
    }
    for (size_t i = 0; i < answer->removed_count; i++) {
        const ckit_term *removed = term_of(source, answer, &answer->removed[i]);
        if (removed)
            term_set_remove(held->kit, source->into, removed);
    }
    held->unanswered -= !source->answered;
    source->answered = true;
    held->incomplete -= source->incomplete;
    source->incomplete = answer->missing != NULL;
    held->incomplete += source->incomplete;
    held->version += source->into != &held->started;
    bell_ring(held->news);
}

static bool open_feed(beliefs *held, term_set *into, uint32_t index, const ckit_term *head,
                      const ckit_term *condition)
{
    feed *opened = &held->feeds[held->feed_count++];
    *opened = (feed){.held = held, .into = into, .head = ckit_keep(head), .symbol = index};
    held->unanswered++;
    return head && ckit_watch(held->news->role, condition, NULL, on_change, opened);
}

static const ckit_term *pattern_of(ckit *kit, const symbol *declared, uint32_t arity)
{
    const ckit_term *variables[MAX_ARITY];
    for (uint32_t i = 0; i < arity; i++) {
        char name[16];
        snprintf(name, sizeof name, "?x%u", (unsigned)i + 1);
        variables[i] = ckit_parse(kit, name);
    }
    return ckit_compound(kit, kit_name(declared), arity, variables);
}

/* The head may be written in another case than the predicate is declared in. */
static bool watch_derived(beliefs *held, const ckit_part *part, uint32_t index)
{
    const settings *given = held->given;
    const predicate_use *use = &given->predicates[index];
    const ckit_term *written = ckit_part_bind(part, ckit_config_term(given->mission, use->head));
    const ckit_term *arguments[MAX_ARITY] = {0};
    for (size_t i = 0; written && i < ckit_arity(written); i++)
        arguments[i] = ckit_arg(written, i);
    return open_feed(held, &held->facts, index,
                     kit_term(held->kit, &given->domain->predicates.items[index], arguments),
                     ckit_part_bind(part, ckit_config_term(given->mission, use->condition)));
}

static bool watch_predicate(beliefs *held, const ckit_part *part, uint32_t index)
{
    predicate_kind kind = held->given->predicates[index].kind;
    if (kind == PRIVATE || kind == DERIVED)
        return kind == PRIVATE || watch_derived(held, part, index);
    const symbol *predicate = &held->given->domain->predicates.items[index];
    const ckit_term *pattern = pattern_of(held->kit, predicate, predicate->arity);
    return open_feed(held, &held->facts, index, pattern, pattern);
}

static bool watch_type(beliefs *held, uint32_t index)
{
    const symbol *type = &held->given->domain->types.items[index];
    const ckit_term *pattern = type->spelling ? pattern_of(held->kit, type, 1) : NULL;
    return !type->spelling || open_feed(held, &held->types, index, pattern, pattern);
}

static bool watch_started(beliefs *held, const ckit_part *part)
{
    const ckit_term *intends = ckit_part_bind(part, ckit_parse(held->kit, "intends(?self, ?task)"));
    return intends && open_feed(held, &held->started, NONE, ckit_arg(intends, 1), intends);
}

ckit_truth beliefs_test(const beliefs *held, const ckit_term *fact)
{
    if (term_set_has(&held->facts, fact))
        return CKIT_TRUE;
    return held->incomplete ? CKIT_UNKNOWN : CKIT_FALSE;
}

/* ---- Telling ---- */

static bool prepare_change(beliefs *held, assumption assumed, ckit_change *change)
{
    term_set *same = &held->told[assumed.holds], *opposite = &held->told[!assumed.holds];
    *change = (ckit_change){.key = assumed.fact};
    if (term_set_has(opposite, assumed.fact)) {
        term_set_remove(held->kit, opposite, assumed.fact);
        return true;
    }
    change->value = ckit_bool(held->kit, assumed.holds);
    return term_set_has(same, assumed.fact) || term_set_add(same, assumed.fact, NONE);
}

ckit_status beliefs_assume(beliefs *held, const assumption *assumed, size_t count)
{
    ckit_change *changes = calloc(count + 1, sizeof *changes);
    bool whole = changes != NULL;
    for (size_t i = 0; whole && i < count; i++)
        whole = assumed[i].fact && prepare_change(held, assumed[i], &changes[i]);
    ckit_status status = whole ? ckit_update(held->news->role, count, changes) : CKIT_NO_MEMORY;
    free(changes);
    return status;
}

static const ckit_term *initial_term(ckit *kit, const ckit_pddl_problem *file, const literal *fact)
{
    const symbol *predicate = &file->domain->predicates.items[fact->predicate];
    const ckit_term *arguments[MAX_ARITY];
    for (uint32_t i = 0; i < predicate->arity; i++)
        arguments[i] = ckit_string(kit, file->objects.items[fact->arguments[i].index].spelling);
    return kit_term(kit, predicate, arguments);
}

static ckit_status tell_initial_facts(beliefs *held, const ckit_pddl_problem *file)
{
    assumption *assumed = calloc(file->initial.count + 1, sizeof *assumed);
    if (!assumed)
        return CKIT_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < file->initial.count; i++) {
        const literal *fact = &file->initial.items[i];
        if (held->given->predicates[fact->predicate].kind == ASSUMED)
            assumed[count++] = (assumption){initial_term(held->kit, file, fact), true};
    }
    ckit_status status = beliefs_assume(held, assumed, count);
    free(assumed);
    return status;
}

/* ---- Their life ---- */

ckit_status beliefs_open(beliefs *held, const settings *given, const ckit_part *part, bell *news)
{
    const ckit_pddl_domain *domain = given->domain;
    *held = (beliefs){.given = given, .kit = ckit_mission_kit(given->mission), .news = news};
    held->feeds = calloc(domain->predicates.count + domain->types.count, sizeof *held->feeds);
    if (!held->feeds)
        return CKIT_NO_MEMORY;
    bool watching = watch_started(held, part);
    for (uint32_t i = EQUALITY + 1; watching && i < domain->predicates.count; i++)
        watching = watch_predicate(held, part, i);
    for (uint32_t i = 0; watching && i < domain->types.count; i++)
        watching = watch_type(held, i);
    if (!watching)
        return ckit_last_error(held->kit)->status;
    return given->problem ? tell_initial_facts(held, given->problem) : CKIT_OK;
}

void beliefs_close(beliefs *held)
{
    for (size_t i = 0; i < held->feed_count; i++)
        ckit_release(held->kit, held->feeds[i].head);
    free(held->feeds);
    term_set_clear(held->kit, &held->facts);
    term_set_clear(held->kit, &held->types);
    term_set_clear(held->kit, &held->started);
    term_set_clear(held->kit, &held->told[false]);
    term_set_clear(held->kit, &held->told[true]);
}
