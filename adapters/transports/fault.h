/* Puts faults into words. */
#ifndef TRANSPORTS_FAULT_H
#define TRANSPORTS_FAULT_H

#include <ckit/base.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))

/* Each fills in `error`, unless that is NULL, and returns false. */
bool fail(ckit_error *error, ckit_status status, const char *format, ...) PRINTF_LIKE(3, 4);
bool fail_for_memory(ckit_error *error);

/* An errno value, in words that can go inside a sentence. */
const char *system_fault(int code);

#endif
