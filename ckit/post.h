/* Letters: terms that one agent sends to another by name. */
#ifndef CKIT_POST_H
#define CKIT_POST_H

#include "state.h"

/* Sends a letter from a role's name, on behalf of `sender`. */
void post_letter(const struct arbitrator *sender, const ckit_term *role, const ckit_term *to,
                 const ckit_term *to_host, const ckit_term *content);
/* Both take a letter and give it back to its sender: from its receiver's host, or from its own. */
void post_bounce(ckit *kit, struct message *letter, const char *reason);
void post_return(ckit *kit, struct message *letter, const char *reason);

#endif
