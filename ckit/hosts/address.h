/* A `send` on a stream leaves out each name that the `send` before it had. Both ends remember. */
#ifndef CKIT_HOSTS_ADDRESS_H
#define CKIT_HOSTS_ADDRESS_H

#include "step/message.h"

/* Zeroed memory is the start of a stream. */
struct address {
    const ckit_term *from, *role, *to;
};

/* A copy of the letter, which borrows its terms, without the names that are in `last`. */
struct letter address_shorten(const struct address *last, const struct letter *letter);
/* Puts those names back, and remembers the others. False if one is missing that was never given. */
bool address_complete(struct store *store, struct address *last, struct letter *letter);
void address_remember(struct store *store, struct address *last, const struct letter *letter);
void address_forget(struct store *store, struct address *last);

#endif
