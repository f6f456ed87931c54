/* A `send` leaves out its names if the `send` before it on the stream had the same. So both ends
 * remember them. */
#ifndef CKIT_HOSTS_ADDRESS_H
#define CKIT_HOSTS_ADDRESS_H

#include "step/message.h"

/* Zeroed memory is the start of a stream. */
struct address {
    const ckit_term *from, *role, *to;
};

static inline bool address_is_of(const struct address *address, const struct letter *letter)
{
    return address->from == letter->from && address->role == letter->role &&
           address->to == letter->to;
}

static inline void address_remember(struct store *store, struct address *address,
                                    const struct letter *letter)
{
    term_assign(store, &address->from, letter->from);
    term_assign(store, &address->role, letter->role);
    term_assign(store, &address->to, letter->to);
}

static inline void address_forget(struct store *store, struct address *address)
{
    address_remember(store, address, &(struct letter){0});
}

/* Gives the names to a letter that has none. */
static inline void address_apply(const struct address *address, struct letter *letter)
{
    letter->from = term_keep(address->from);
    letter->role = term_keep(address->role);
    letter->to = term_keep(address->to);
}

#endif
