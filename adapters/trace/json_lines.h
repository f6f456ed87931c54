/* The trace as JSON, one object a line. */
#ifndef TRACE_JSON_LINES_H
#define TRACE_JSON_LINES_H

#include "ledger.h"
#include "output.h"

void json_begin(struct output *output, const char *host);
void json_event(struct output *output, const ckit_event *event);
void json_summary(struct output *output, const struct ledger *ledger, const ckit_term *parts);

#endif
