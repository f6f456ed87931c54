/* Copying and releasing what messages carry. */
#include "step/payload.h"

#include <stdio.h>

#include "base/error.h"
#include "base/tree.h"

void partial_assign(struct store *store, struct partial *place, const struct partial *partial)
{
    term_assign(store, &place->value, partial->value);
    term_assign(store, &place->source, partial->source);
    *place = *partial;
}

void entries_push(struct store *store, entry_array *entries, const struct entry *entry)
{
    *ARRAY_PUSH(store, entries) = *entry;
    term_keep(entry->key);
    term_keep(entry->origin);
    term_keep(entry->partial.value);
    term_keep(entry->partial.source);
}

void entry_release(struct store *store, struct entry *entry)
{
    term_release(store, entry->key);
    term_release(store, entry->origin);
    term_release(store, entry->partial.value);
    term_release(store, entry->partial.source);
}

void entries_free(struct store *store, entry_array *entries)
{
    for (uint32_t i = 0; i < entries->count; i++)
        entry_release(store, &entries->items[i]);
    ARRAY_FREE(store, entries);
}

void adverts_push(struct store *store, advert_array *adverts, const struct advert *advert)
{
    *ARRAY_PUSH(store, adverts) = *advert;
    term_keep(advert->pattern);
}

void adverts_free(struct store *store, advert_array *adverts)
{
    for (uint32_t i = 0; i < adverts->count; i++)
        term_release(store, adverts->items[i].pattern);
    ARRAY_FREE(store, adverts);
}

struct charge charge_copy(const struct charge *charge)
{
    term_keep(charge->task);
    term_keep(charge->origin);
    return *charge;
}

void charge_release(struct store *store, struct charge *charge)
{
    term_assign(store, &charge->task, NULL);
    term_assign(store, &charge->origin, NULL);
}

int charge_rank(const struct charge *a, const struct charge *b)
{
    if (a->priority != b->priority)
        return COMPARE(b->priority, a->priority);
    return a->work != b->work ? COMPARE(a->work, b->work) : COMPARE(b->placement, a->placement);
}

struct ending ending_of(struct store *store, ckit_outcome outcome, const char *reason)
{
    return (struct ending){.outcome = outcome,
                           .reason = reason ? term_string(store, reason) : NULL};
}

struct ending ending_displaced_by(struct store *store, const struct charge *newcomer)
{
    char reason[sizeof(struct brief) + 16];

    snprintf(reason, sizeof reason, "displaced by %s", brief(newcomer->task).text);
    struct ending ending = ending_of(store, CKIT_PREEMPTED, reason);
    ending.cause = newcomer->work;
    return ending;
}

static inline void release_terms(struct store *store, const struct ending *ending)
{
    term_release(store, ending->reason);
    term_release(store, ending->result);
    term_release(store, ending->by);
}

void ending_assign(struct store *store, struct ending *place, const struct ending *ending)
{
    term_keep(ending->reason);
    term_keep(ending->result);
    term_keep(ending->by);
    release_terms(store, place);
    *place = *ending;
}

void ending_release(struct store *store, struct ending *ending)
{
    release_terms(store, ending);
    *ending = (struct ending){0};
}
