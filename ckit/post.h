/* Letters: terms that one agent sends to another by name. */
#ifndef CKIT_POST_H
#define CKIT_POST_H

#include "state.h"

/* Takes a letter, and sends it back. */
void post_bounce(ckit *kit, const ckit_term *from_host, struct message *letter, const char *reason);

#endif
