/* The events that a planner has not read yet. */
#ifndef SESSION_QUEUE_H
#define SESSION_QUEUE_H

#include "difference.h"

#include <ckit/session.h>

enum { EVENT_KINDS = CKIT_SESSION_UNDELIVERED + 1 };

typedef struct queue {
    ckit *kit;
    chain entries;
    void *latest; /* the last entry of each kind and id */
    size_t length, count[EVENT_KINDS];
    uint64_t dropped[EVENT_KINDS];
} queue;

typedef struct unread unread;

/* Adds a copy of the event, or folds it into an earlier one. False if memory ran out. */
bool queue_push(queue *events, const ckit_session_event *event);

/* The oldest entry about `id`, or of all if that is 0. NULL if there is none. */
unread *queue_find(const queue *events, ckit_id id);

/* Takes an entry out and passes its event to `fn`, which may use the queue. False, with no call, if
 * memory ran out. */
bool queue_deliver(queue *events, unread *taken, ckit_session_event_fn fn, void *context);

/* Drops the events of a kind about `id`, and says whether there were any. */
bool queue_drop(queue *events, ckit_session_event_kind kind, ckit_id id);

void queue_clear(queue *events);

#endif
