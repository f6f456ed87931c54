/* The story's words for an event. */
#ifndef TRACE_DEED_H
#define TRACE_DEED_H

#include "ledger.h"
#include "output.h"

/* What the event's agent did, such as "started patrol(inner)", for the caller to free. NULL if
 * memory ran out. */
char *deed_of(struct output *output, const struct ledger *ledger, const ckit_event *event);

#endif
