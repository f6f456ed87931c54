/* Error messages, which quote users' text and so must be made safe to show. */
#include "base/message.h"

#include "plumbing/text.h"

#include <stdio.h>
#include <string.h>

size_t printable_length(const char *text, size_t available)
{
    size_t length = character_length(text, available);
    bool is_c0_or_c1 = length > 0 && length <= 2 && control_length(text, &(unsigned){0});
    return is_c0_or_c1 ? 0 : length;
}

void error_set_at(ckit_pddl_error *error, ckit_pddl_status status, position at, const char *format,
                  va_list arguments)
{
    if (!error)
        return;
    *error = (ckit_pddl_error){.status = status, .line = at.line, .column = at.column};
    char *text = error->message;
    if (vsnprintf(text, sizeof error->message, format, arguments) >= (int)sizeof error->message)
        memcpy(text + sizeof error->message - sizeof "...", "...", sizeof "...");
    for (const char *end = text + strlen(text); text < end;) {
        size_t length = printable_length(text, (size_t)(end - text));
        if (length == 0)
            *text++ = '?';
        text += length;
    }
}

void error_set(ckit_pddl_error *error, ckit_pddl_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_set_at(error, status, NOWHERE, format, arguments);
    va_end(arguments);
}

void error_no_memory(ckit_pddl_error *error)
{
    error_set(error, CKIT_PDDL_NO_MEMORY, "out of memory");
}
