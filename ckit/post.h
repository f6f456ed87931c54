/* Letters: terms that one agent sends to another by name. */
#ifndef CKIT_POST_H
#define CKIT_POST_H

#include "state.h"

static inline bool is_letter(const struct message *message)
{
    return message->kind <= MESSAGE_BOUNCE;
}

/* Takes a letter, and sends it back. */
void post_bounce(ckit *kit, const ckit_term *from_host, struct message *letter, const char *reason);

#endif
