/* Names are interned, so the same name is the same pointer. */
#include "hosts/address.h"

static const ckit_term *if_new(const ckit_term *name, const ckit_term *last)
{
    return name == last ? NULL : name;
}

struct letter address_shorten(const struct address *last, const struct letter *letter)
{
    return (struct letter){.from = if_new(letter->from, last->from),
                           .role = if_new(letter->role, last->role),
                           .to = if_new(letter->to, last->to),
                           .content = letter->content};
}

static bool fill(struct store *store, const ckit_term **name, const ckit_term **last)
{
    if (*name)
        term_assign(store, last, *name);
    else
        *name = term_keep(*last);
    return *name != NULL;
}

bool address_complete(struct store *store, struct address *last, struct letter *letter)
{
    return fill(store, &letter->from, &last->from) && fill(store, &letter->role, &last->role) &&
           fill(store, &letter->to, &last->to);
}

void address_remember(struct store *store, struct address *last, const struct letter *letter)
{
    term_assign(store, &last->from, letter->from);
    term_assign(store, &last->role, letter->role);
    term_assign(store, &last->to, letter->to);
}

void address_forget(struct store *store, struct address *last)
{
    address_remember(store, last, &(struct letter){0});
}
