/* The queue is bounded kind by kind. Instructions and cancels are as few as the role's slots, and
 * an action reserves room for its report. States (changes, shares, progress) are folded once there
 * is a backlog. A message is refused when too many are unread. Of the rest, the oldest are dropped.
 *
 * A folded event keeps its place. It may then show facts early, but no report overtakes them. */
#include "queue.h"

#include <search.h>
#include <stdlib.h>

enum { MOST_TERMS = 10 };

struct unread {
    chain_link link;
    ckit_session_event event;
    const ckit_term *kept[MOST_TERMS]; /* all that the event points to, but for its solutions */
    difference solutions;
};

static int by_kind_and_id(const void *first, const void *second)
{
    const ckit_session_event *a = &((const unread *)first)->event;
    const ckit_session_event *b = &((const unread *)second)->event;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (int)a->kind - (int)b->kind;
}

static unread *latest_of(const queue *events, ckit_session_event_kind kind, ckit_id id)
{
    unread **found =
        tfind(&(unread){.event = {.kind = kind, .id = id}}, &events->latest, by_kind_and_id);
    return found ? *found : NULL;
}

/* ---- An entry's copy of its event ---- */

static void release_terms(ckit *kit, unread *item)
{
    for (size_t i = 0; i < MOST_TERMS; i++)
        ckit_release(kit, item->kept[i]);
}

static void free_entry(ckit *kit, unread *item)
{
    release_terms(kit, item);
    difference_clear(kit, &item->solutions);
    free(item);
}

/* Points `text` at a copy, and returns the term that holds it. */
static const ckit_term *copy_text(ckit *kit, const char **text)
{
    const ckit_term *copy = *text ? ckit_string(kit, *text) : NULL;
    *text = copy ? ckit_name(copy) : NULL;
    return copy;
}

static bool store_event(ckit *kit, unread *item, const ckit_session_event *event)
{
    ckit_session_event copy = *event;
    const ckit_term *terms[MOST_TERMS] = {
        copy.instruction.task,
        copy.report.task,
        copy.report.by,
        copy.report.result,
        copy.change.condition,
        copy.change.missing,
        copy.value,
        copy_text(kit, &copy.peer),
        copy_text(kit, &copy.instruction.origin),
        copy_text(kit, copy.kind == CKIT_SESSION_REPORT ? &copy.report.reason : &copy.reason),
    };
    release_terms(kit, item);
    for (size_t i = 0; i < MOST_TERMS; i++)
        item->kept[i] = ckit_keep(terms[i]);
    item->event = copy;
    return difference_fold(kit, &item->solutions, &event->change);
}

/* ---- The queue ---- */

static void take_out(queue *events, unread *item)
{
    if (latest_of(events, item->event.kind, item->event.id) == item)
        tdelete(item, &events->latest, by_kind_and_id);
    chain_remove(&events->entries, &item->link);
    events->length--;
    events->count[item->event.kind]--;
}

static void discard(queue *events, unread *item)
{
    take_out(events, item);
    free_entry(events->kit, item);
}

static bool is_state(ckit_session_event_kind kind)
{
    return kind == CKIT_SESSION_CHANGE || kind == CKIT_SESSION_SHARE ||
           kind == CKIT_SESSION_PROGRESS;
}

static bool is_notice(ckit_session_event_kind kind)
{
    return kind == CKIT_SESSION_UNDELIVERED || kind == CKIT_SESSION_PRICE;
}

static void drop_oldest(queue *events, ckit_session_event_kind kind)
{
    CHAIN_EACH (unread, item, &events->entries)
        if (item->event.kind == kind) {
            discard(events, item);
            events->dropped[kind]++;
            return;
        }
}

static bool append(queue *events, const ckit_session_event *event)
{
    unread *item = calloc(1, sizeof *item), **latest = NULL;
    if (!item)
        return false;
    if (store_event(events->kit, item, event))
        latest = tsearch(item, &events->latest, by_kind_and_id);
    if (!latest) {
        free_entry(events->kit, item);
        return false;
    }
    *latest = item;
    chain_append(&events->entries, &item->link);
    events->length++;
    events->count[event->kind]++;
    return true;
}

bool queue_push(queue *events, const ckit_session_event *event)
{
    bool folds = is_state(event->kind) && events->length >= CKIT_SESSION_BACKLOG;
    unread *latest = folds ? latest_of(events, event->kind, event->id) : NULL;
    if (latest)
        return store_event(events->kit, latest, event);
    if (is_notice(event->kind) && events->count[event->kind] == CKIT_MAX_SESSION_NOTICES)
        drop_oldest(events, event->kind);
    return append(events, event);
}

unread *queue_find(const queue *events, ckit_id id)
{
    CHAIN_EACH (unread, item, &events->entries)
        if (id == 0 || item->event.id == id)
            return item;
    return NULL;
}

bool queue_deliver(queue *events, unread *taken, ckit_session_event_fn fn, void *context)
{
    ckit_solution *solutions = difference_list(&taken->solutions, &taken->event.change);
    if (!solutions)
        return false;
    take_out(events, taken);
    taken->event.skipped = events->dropped[taken->event.kind];
    events->dropped[taken->event.kind] = 0;
    fn(&taken->event, context);
    free(solutions);
    free_entry(events->kit, taken);
    return true;
}

bool queue_drop(queue *events, ckit_session_event_kind kind, ckit_id id)
{
    unread *item = latest_of(events, kind, id);
    bool any = item != NULL;
    for (unread *earlier; item; item = earlier) {
        earlier = (unread *)item->link.previous;
        if (item->event.kind == kind && item->event.id == id)
            discard(events, item);
    }
    return any;
}

void queue_clear(queue *events)
{
    while (events->entries.first)
        discard(events, (unread *)events->entries.first);
}
