/* A newer message is merged into the older one's place, so facts only ever move ahead of reports.
 */
#include "hosts/backlog.h"

#include <stdlib.h>
#include <string.h>

#include "terms/order.h"

/* A waiting UPDATE of one link, or PROGRESS of one instruction. */
struct state {
    struct tree_node node;
    struct parcel *parcel;
    size_t facts, distinct; /* now, and when repeats were last taken out */
};

static int state_order(const void *key, const struct tree_node *node)
{
    const struct parcel *a = key, *b = OWNER(node, struct state, node)->parcel;

    return a->from != b->from ? COMPARE(a->from, b->from) : COMPARE(a->message->id, b->message->id);
}

struct message *parcel_open(struct store *store, struct parcel *parcel)
{
    struct message *message = parcel->message;

    DELETE(store, parcel);
    return message;
}

void backlog_push(struct store *store, struct backlog *backlog, uint64_t from,
                  struct message *message)
{
    struct parcel *parcel = NEW(store, struct parcel);

    parcel->message = message;
    parcel->from = from;
    list_add(&backlog->parcels, &parcel->node);
    backlog->count++;
    if (!backlog->fresh)
        backlog->fresh = &parcel->node;
}

static void forget_state(struct store *store, struct backlog *backlog, struct state *state)
{
    state->parcel->state = NULL;
    backlog->facts -= state->facts;
    tree_remove(&backlog->states, &state->node);
    DELETE(store, state);
}

struct parcel *backlog_pop(struct store *store, struct backlog *backlog)
{
    if (backlog->fresh && backlog->fresh == backlog->parcels.first)
        backlog->fresh = backlog->fresh->next;

    struct parcel *parcel = LIST_POP(&backlog->parcels, struct parcel, node);
    backlog->count -= parcel != NULL;
    if (parcel && parcel->state)
        forget_state(store, backlog, parcel->state);
    return parcel;
}

/* ---- Merging updates ---- */

static int fact_order(const struct entry *a, const struct entry *b)
{
    int order = ckit_compare(a->key, b->key);

    return order ? order : term_order(a->origin, b->origin);
}

/* By fact, and then by place in the array. */
static int age_order(const void *first, const void *second)
{
    const struct entry *a = *(struct entry *const *)first, *b = *(struct entry *const *)second;
    int order = fact_order(a, b);

    return order ? order : COMPARE(a, b);
}

static void keep_the_last_of_each(struct store *store, entry_array *entries)
{
    ARRAY(struct entry *) sorted = {0};
    entry_array kept = {0};

    for (uint32_t i = 0; i < entries->count; i++)
        *ARRAY_PUSH(store, &sorted) = &entries->items[i];
    if (sorted.count > 1)
        qsort(sorted.items, sorted.count, sizeof(struct entry *), age_order);
    for (uint32_t i = 0; i < sorted.count; i++)
        if (i + 1 == sorted.count || fact_order(sorted.items[i], sorted.items[i + 1]) != 0)
            entries_push(store, &kept, sorted.items[i]);
    ARRAY_FREE(store, &sorted);
    entries_free(store, entries);
    *entries = kept;
}

static struct bulletin *bulletin_like(struct store *store, struct message *update,
                                      const struct bulletin *like)
{
    for (uint32_t i = update->update.count; i-- > 0;)
        if (update->update.items[i].id == like->id)
            return &update->update.items[i];

    struct bulletin *added = ARRAY_PUSH(store, &update->update);
    *added = (struct bulletin){.id = like->id};
    return added;
}

static void absorb_bulletin(struct store *store, struct bulletin *old, const struct bulletin *new)
{
    if (new->whole)
        entries_free(store, &old->entries);
    for (uint32_t i = 0; i < new->entries.count; i++)
        entries_push(store, &old->entries, &new->entries.items[i]);
    term_assign(store, &old->missing, new->missing);
    old->whole |= new->whole;
    old->slot = new->slot;
    old->cost = old->cost < UINT32_MAX - new->cost ? old->cost + new->cost : UINT32_MAX;
}

static size_t count_facts(const struct message *update)
{
    size_t count = 0;

    for (uint32_t i = 0; i < update->update.count; i++)
        count += update->update.items[i].entries.count;
    return count;
}

/* Repeats are taken out each time that the update has doubled, which keeps the cost linear. */
static void absorb_update(struct store *store, struct state *state, const struct message *new)
{
    struct message *old = state->parcel->message;

    old->stamp = new->stamp;
    for (uint32_t i = 0; i < new->update.count; i++)
        absorb_bulletin(store, bulletin_like(store, old, &new->update.items[i]),
                        &new->update.items[i]);
    if (count_facts(old) > 2 * state->distinct) {
        for (uint32_t i = 0; i < old->update.count; i++)
            keep_the_last_of_each(store, &old->update.items[i].entries);
        state->distinct = count_facts(old);
    }
    state->facts = count_facts(old);
}

/* ---- Halving an update ---- */

static void put_first(struct backlog *backlog, struct parcel *parcel)
{
    list_add_first(&backlog->parcels, &parcel->node);
    backlog->count++;
}

static void move_facts(struct store *store, struct bulletin *from, struct bulletin *to,
                       uint32_t count)
{
    entry_array *entries = &from->entries;

    for (uint32_t i = 0; i < count; i++) {
        entries_push(store, &to->entries, &entries->items[i]);
        entry_release(store, &entries->items[i]);
    }
    entries->count -= count;
    memmove(entries->items, entries->items + count, entries->count * sizeof *entries->items);
    to->slot = from->slot;
    to->whole = from->whole;
    from->whole = false;
}

bool backlog_halve(struct store *store, struct backlog *backlog, struct parcel *parcel,
                   const ckit_term *sender)
{
    struct message *rest = parcel->message;
    size_t wanted = rest->kind == MESSAGE_UPDATE ? count_facts(rest) / 2 : 0;

    if (wanted == 0)
        return false;

    struct parcel *first = NEW(store, struct parcel);
    first->from = parcel->from;
    first->message = message_create(store, MESSAGE_UPDATE, rest->id);
    first->message->port = rest->port;
    first->message->stamp = rest->stamp;
    for (struct bulletin *from = rest->update.items; wanted > 0; from++) {
        uint32_t count = from->entries.count < wanted ? from->entries.count : (uint32_t)wanted;

        if (count == 0)
            continue;

        struct bulletin *to = bulletin_like(store, first->message, from);
        move_facts(store, from, to, count);
        term_assign(store, &to->missing, term_list(store, 1, &sender));
        wanted -= count;
    }
    put_first(backlog, parcel);
    put_first(backlog, first);
    return true;
}

/* ---- Compressing ---- */

/* Progress that carries offers must keep its place among the other replies. */
static bool is_state(const struct message *message)
{
    return message->kind == MESSAGE_UPDATE ||
           (message->kind == MESSAGE_PROGRESS && message->reply.adverts.count == 0);
}

static void absorb(struct store *store, struct backlog *backlog, struct state *state,
                   struct parcel *parcel)
{
    const struct message *new = parcel->message;

    backlog->facts -= state->facts;
    if (new->kind == MESSAGE_UPDATE)
        absorb_update(store, state, new);
    else
        ending_assign(store, &state->parcel->message->reply.ending, &new->reply.ending);
    backlog->facts += state->facts;
    list_remove(&backlog->parcels, &parcel->node);
    backlog->count--;
    message_destroy(store, parcel_open(store, parcel));
}

void backlog_compress(struct store *store, struct backlog *backlog)
{
    while (backlog->fresh) {
        struct parcel *parcel = OWNER(backlog->fresh, struct parcel, node);
        enum message_kind kind = parcel->message->kind;

        backlog->fresh = backlog->fresh->next;
        if (kind != MESSAGE_UPDATE && kind != MESSAGE_PROGRESS)
            continue;

        struct state *state = TREE_FIND(&backlog->states, parcel, state_order, struct state, node);
        if (state && is_state(parcel->message)) {
            absorb(store, backlog, state, parcel);
            continue;
        }
        if (state)
            forget_state(store, backlog, state);
        parcel->state = NEW(store, struct state);
        parcel->state->parcel = parcel;
        tree_insert(&backlog->states, &parcel->state->node, parcel, state_order);
    }
}
