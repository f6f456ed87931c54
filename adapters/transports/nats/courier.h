/* The threads that talk to a NATS broker, and the mail that they exchange with the loop. */
#ifndef TRANSPORTS_NATS_COURIER_H
#define TRANSPORTS_NATS_COURIER_H

#include "buffer.h"
#include "gate.h"
#include "subject.h"

#include <nats/nats.h>

/* A label and a packet. Going out, the label is the subject. Coming in, a letter is a packet with
 * an empty label, or a line for the log with no packet. */
struct letter {
    const char *label;
    const void *packet;
    size_t size;
};

/* Drops a letter that there is no room for. */
void letter_post(struct buffer *box, struct letter letter, size_t limit);
/* False if the box is empty. The letter lasts until the box is added to. */
bool letter_take(struct buffer *box, struct letter *letter);

struct courier {
    /* Set before it starts, and not changed afterwards. */
    const struct gate *gate;
    struct url url;
    natsOptions *options;
    char subject[SUBJECT_SIZE]; /* to subscribe to, or empty */
    uv_async_t *bell;           /* rung when `inbox` is added to */

    uv_mutex_t lock; /* over the rest */
    uv_cond_t changed;
    struct buffer inbox, outbox;
    bool stopping, hung_up;

    uv_thread_t writer;
};

bool courier_start(struct courier *courier, ckit_error *error);
void courier_send(struct courier *courier, struct letter letter);
/* Exchanges the inbox for an empty box. */
void courier_collect(struct courier *courier, struct buffer *empty);
/* Returns when the threads have ended. */
void courier_stop(struct courier *courier);

#endif
