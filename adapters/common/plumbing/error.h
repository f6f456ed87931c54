/* Filling in a caller's error. Each function accepts NULL for it. */
#ifndef PLUMBING_ERROR_H
#define PLUMBING_ERROR_H

#include "text.h"

#include <ckit/base.h>

void set_error(ckit_error *error, ckit_status status, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* These return false... */
bool fail(ckit_error *error, ckit_status status, const char *format, ...) PRINTF_LIKE(3, 4);
bool fail_for_memory(ckit_error *error);

/* ...and these NULL. */
void *refuse(ckit_error *error, ckit_status status, const char *format, ...) PRINTF_LIKE(3, 4);
void *refuse_as_kit(ckit_error *error, ckit *kit);

#endif
