/* Filling in a caller's error. */
#include "error.h"

#include <ckit/ckit.h>

void set_error(ckit_error *error, ckit_status status, const char *format, va_list arguments)
{
    if (!error)
        return;
    *error = (ckit_error){.status = status};
    vformat_into(error->message, sizeof error->message, format, arguments);
}

bool fail(ckit_error *error, ckit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, status, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_for_memory(ckit_error *error)
{
    return fail(error, CKIT_NO_MEMORY, "out of memory");
}

void *refuse(ckit_error *error, ckit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, status, format, arguments);
    va_end(arguments);
    return NULL;
}

void *refuse_as_kit(ckit_error *error, ckit *kit)
{
    if (error)
        *error = *ckit_last_error(kit);
    return NULL;
}
