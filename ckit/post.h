/* Letters: terms that one agent sends to another by name. */
#ifndef CKIT_POST_H
#define CKIT_POST_H

#include "state.h"

/* Sends a LETTER or a FORM. It borrows the letter's terms. */
void post_letter(ckit *kit, enum message_kind kind, const struct letter *letter);
/* Both take a letter and give it back to its sender: from its receiver's host, or from its own. */
void post_bounce(ckit *kit, struct message *letter, const char *reason);
void post_return(ckit *kit, struct message *letter, const char *reason);

#endif
