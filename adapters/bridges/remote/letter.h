/* What a visitor and a host's reception send each other with ckit_send().
 *
 *     to the host                       to the visitor
 *     enter | enter(agent, role)        bytes("replies")
 *     bytes("calls")                    records([...])
 *     survey | survey(pattern)          ended("why")
 *     leave
 *
 * Both also send `ping`. Nobody answers it: if it comes back undelivered, the visit is over. */
#ifndef REMOTE_LETTER_H
#define REMOTE_LETTER_H

#include "plumbing/builder.h"

#include <ckit/mission.h>

#define PING_INTERVAL CKIT_SECONDS(1)

/* The name of the agent that takes a host's visitors. It lasts as a temporary term does. */
const char *reception_name(ckit *kit, const char *host);

/* Whether it is `name`, with that many arguments, and all are strings. */
bool letter_is(const ckit_term *letter, const char *name, size_t arity);
const char *letter_text(const ckit_term *letter, size_t index);

/* Sends `name(text)`, or `name` if `text` is NULL. */
ckit_status letter_send(ckit_role *role, const char *to, const char *name, const char *text);
/* Sends UTF-8 of any length, in as many `bytes` as it takes. */
ckit_status letter_send_bytes(ckit_role *role, const char *to, const char *bytes, size_t size);

/* A temporary compound. NULL if any argument is. */
#endif
