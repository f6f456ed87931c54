/* The messages that wait for room on a channel. While they wait, a newer state takes the place of
 * an older one, so a slow reader skips states, sees whole steps, and ends with the last. */
#ifndef CKIT_HOSTS_BACKLOG_H
#define CKIT_HOSTS_BACKLOG_H

#include "base/tree.h"
#include "step/message.h"

struct parcel {
    struct list_node node;
    struct message *message;
    uint64_t from;       /* the port of the end that sent it */
    uint64_t end;        /* of its bytes in the stream, once it is there */
    struct state *state; /* if newer messages may be merged into it */
};

struct backlog {
    struct list parcels;
    struct list_node *fresh; /* the first that backlog_compress() has not seen */
    struct tree states;
    size_t count;
    size_t facts; /* in the updates that have absorbed others */
};

void backlog_push(struct store *store, struct backlog *backlog, uint64_t from,
                  struct message *message);
/* The oldest parcel, which is then the caller's, or NULL. */
struct parcel *backlog_pop(struct store *store, struct backlog *backlog);
/* Takes back the parcel that was last popped, if it is an update of several facts, and puts it
 * first in line as two. In the first of those, every bulletin has `sender` as missing. */
bool backlog_halve(struct store *store, struct backlog *backlog, struct parcel *parcel,
                   const ckit_term *sender);
/* Call it when the rest must wait. */
void backlog_compress(struct store *store, struct backlog *backlog);

/* Frees a parcel, and returns its message. */
struct message *parcel_open(struct store *store, struct parcel *parcel);

#endif
