/* The trace as a short story for a person to read. */
#ifndef TRACE_STORY_H
#define TRACE_STORY_H

#include "ledger.h"
#include "moment.h"

#define STORY_EVENTS                                                                               \
    (LEDGER_EVENTS | CKIT_EVENT_BIT(CKIT_EVENT_JOINED) | CKIT_EVENT_BIT(CKIT_EVENT_JOIN_REFUSED) | \
     CKIT_EVENT_BIT(CKIT_EVENT_LEFT) | CKIT_EVENT_BIT(CKIT_EVENT_ANSWER) |                         \
     CKIT_EVENT_BIT(CKIT_EVENT_ACTION) | CKIT_EVENT_BIT(CKIT_EVENT_STOPPING) |                     \
     CKIT_EVENT_BIT(CKIT_EVENT_CHOICE) | CKIT_EVENT_BIT(CKIT_EVENT_NOTE) |                         \
     CKIT_EVENT_BIT(CKIT_EVENT_CONTACT) | CKIT_EVENT_BIT(CKIT_EVENT_FAULT) |                       \
     CKIT_EVENT_BIT(CKIT_EVENT_FORMED) | CKIT_EVENT_BIT(CKIT_EVENT_DISSOLVED))

/* Tells of one of STORY_EVENTS, if it is worth it. The ledger must not have taken it in yet. */
void story_event(struct moment *moment, struct output *output, struct ledger *ledger,
                 const ckit_event *event);

/* Writes all that is no longer worth holding back at `now`. */
void story_pass(struct moment *moment, struct output *output, struct ledger *ledger, ckit_time now);

void story_summary(struct output *output, const struct ledger *ledger, const ckit_term *parts);

#endif
