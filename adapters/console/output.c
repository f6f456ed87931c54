/* Every line leaves through here, so no name or value can reach a terminal as a command. */
#include "editor.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static CKIT_PRINTF(4, 0) void put_line(struct console *console, FILE *stream, const char *prefix,
                                       const char *format, va_list arguments)
{
    char *raw = vformat_text(format, arguments), *text = raw ? escape_controls(raw) : NULL;

    editor_hide(console->editor);
    fprintf(stream, "%s%s\n", prefix, text ? text : "(a line was lost for lack of memory)");
    free(text);
    free(raw);
    if (fflush(stream) != 0 && stream == stdout)
        fail(console, "cannot write standard output: %s", strerror(errno));
}

#define PUT_LINE(stream, prefix)                              \
    do {                                                      \
        va_list arguments;                                    \
        va_start(arguments, format);                          \
        put_line(console, stream, prefix, format, arguments); \
        va_end(arguments);                                    \
    } while (0)

void say(struct console *console, const char *format, ...)
{
    PUT_LINE(stdout, "");
}

void warn(struct console *console, const char *format, ...)
{
    PUT_LINE(stderr, "ckit: ");
}

bool object(struct console *console, const char *format, ...)
{
    char place[48] = "ckit: ";

    if (console->line_number)
        snprintf(place, sizeof place, "<stdin>:%zu: ", console->line_number);
    PUT_LINE(stderr, console->editor ? "" : place);
    if (!console->editor)
        console->result = CKIT_CONSOLE_BAD_INPUT;
    return false;
}

bool fail(struct console *console, const char *format, ...)
{
    if (console->result != CKIT_CONSOLE_RAN)
        return false;
    console->result = CKIT_CONSOLE_FAILED;
    PUT_LINE(stderr, "ckit: ");
    if (console->kit)
        wake(console);
    return false;
}

void draft_say(struct console *console, struct draft *draft)
{
    char *text = draft_finish(draft);

    if (text)
        say(console, "%s", text);
    else
        fail(console, "out of memory");
    free(text);
}
