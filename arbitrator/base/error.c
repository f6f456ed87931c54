/* Error messages, which stay whole UTF-8 when they are cut short. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void mark_cut(char *text, size_t size)
{
    size_t end = size - sizeof "...";

    while (end > 0 && ((unsigned char)text[end] & 0xc0) == 0x80)
        end--;
    memcpy(text + end, "...", sizeof "...");
}

bool error_set(ckit_error *error, ckit_status status, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof error->message)
        mark_cut(error->message, sizeof error->message);
    error->status = status;
    error->offset = 0;
    return false;
}

struct brief brief(const ckit_term *term)
{
    struct brief brief;

    if (ckit_format(term, brief.text, sizeof brief.text) >= sizeof brief.text)
        mark_cut(brief.text, sizeof brief.text);
    return brief;
}
