/* Error messages, which quote users' text and so must be made safe to show. */
#include "base/message.h"

#include <stdio.h>
#include <string.h>

size_t printable_length(const char *text, size_t available)
{
    /* The well-formed sequences of UTF-8, by their first two bytes, without the controls. */
    static const struct form {
        unsigned char first_min, first_max, second_min, second_max, length;
    } forms[] = {
        {0xc2, 0xc2, 0xa0, 0xbf, 2}, {0xc3, 0xdf, 0x80, 0xbf, 2}, {0xe0, 0xe0, 0xa0, 0xbf, 3},
        {0xe1, 0xec, 0x80, 0xbf, 3}, {0xed, 0xed, 0x80, 0x9f, 3}, {0xee, 0xef, 0x80, 0xbf, 3},
        {0xf0, 0xf0, 0x90, 0xbf, 4}, {0xf1, 0xf3, 0x80, 0xbf, 4}, {0xf4, 0xf4, 0x80, 0x8f, 4},
    };
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' && bytes[0] != 0x7f;
    for (const struct form *form = forms; form < forms + sizeof forms / sizeof *forms; form++) {
        if (bytes[0] < form->first_min || bytes[0] > form->first_max)
            continue;
        bool whole = available >= form->length && bytes[1] >= form->second_min &&
                     bytes[1] <= form->second_max;
        for (size_t i = 2; whole && i < form->length; i++)
            whole = (bytes[i] & 0xc0) == 0x80;
        return whole ? form->length : 0;
    }
    return 0;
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
