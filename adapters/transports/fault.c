/* Puts faults into words. */
#include "fault.h"

#include <uv.h>

const char *system_fault(int code)
{
    /* Not uv_strerror(), which leaks the text for a code that it does not know. */
    static _Thread_local char text[128];

    return uv_strerror_r(uv_translate_sys_error(code), text, sizeof text);
}
