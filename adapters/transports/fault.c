/* Puts faults into words. */
#include "fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <uv.h>

bool fail(ckit_error *error, ckit_status status, const char *format, ...)
{
    va_list arguments;

    if (!error)
        return false;
    *error = (ckit_error){.status = status};
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_for_memory(ckit_error *error)
{
    return fail(error, CKIT_NO_MEMORY, "out of memory");
}

const char *system_fault(int code)
{
    /* Not uv_strerror(), which leaks the text for a code that it does not know. */
    static _Thread_local char text[128];

    return uv_strerror_r(uv_translate_sys_error(code), text, sizeof text);
}
