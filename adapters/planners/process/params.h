/* Reads a call's parameters. A reader notes the first mistake in the call and returns zero, so a
 * method reads them all and then asks ckit_call_is_valid(). An absent one is zero too. */
#ifndef PROCESS_PARAMS_H
#define PROCESS_PARAMS_H

#include "call.h"

/* Notes a mistake in the parameter `name`. */
void params_mistake(ckit_call *call, const char *name, const char *format, ...) CKIT_PRINTF(3, 4);

/* Notes a parameter that the method does not take, or one that it needs and lacks. */
void params_check_names(ckit_call *call);
/* The same for the keys of an object inside the parameter `name`. */
void params_check_keys(ckit_call *call, const char *name, const json_t *object, const char *keys);

/* A member of an object. NULL if it is absent or null. */
const json_t *member_of(const json_t *object, const char *key);

/* JSON has null for a reading that is missing or not a number, which must not pass for `true`. */
void params_check_value(ckit_call *call, const char *name, const json_t *object);

bool params_flag(ckit_call *call, const char *name);
const char *params_text(ckit_call *call, const char *name);
double params_number(ckit_call *call, const char *name);
int64_t params_integer(ckit_call *call, const char *name, int64_t min, int64_t max);
ckit_id params_id(ckit_call *call, const char *name);
ckit_time params_duration(ckit_call *call, const char *name);
/* For a duration inside the parameter `name`. `value` may be NULL. */
ckit_time params_as_duration(ckit_call *call, const char *name, const json_t *value);

#endif
