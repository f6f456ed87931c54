/* From JSON to terms. Each function notes a mistake in the call's parameter `name`, and returns
 * NULL for a mistake or for no JSON at all. The terms are temporary. */
#ifndef PROCESS_DECODE_H
#define PROCESS_DECODE_H

#include "call.h"

/* A string is a term's text form. */
const ckit_term *decode_term(ckit_call *call, const char *name, const json_t *json);
/* A string is that string. */
const ckit_term *decode_value(ckit_call *call, const char *name, const json_t *json);

/* One fact to tell or to forget: a term, the text `key = value`, or an object that has the term
 * and may have `value`, `ttl` and `forget`. What `json` leaves out stays as it is in `change`. */
void decode_change(ckit_call *call, const char *name, const json_t *json, ckit_change *change);

#endif
