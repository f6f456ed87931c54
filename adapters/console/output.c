/* Every line leaves through here, so no name or value can reach a terminal as a command. */
#include "editor.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void put_plain(FILE *stream, const char *text)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        /* U+0080 to U+009F are controls too: U+009B starts an escape sequence. */
        bool high_control = byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] <= 0x9f;

        byte += high_control;
        if (high_control || *byte < 0x20 || *byte == 0x7f)
            fprintf(stream, "\\u%04x", *byte);
        else
            putc(*byte, stream);
    }
}

static CKIT_PRINTF(4, 0) void put_line(struct console *console, FILE *stream, const char *prefix,
                                       const char *format, va_list arguments)
{
    char *text;

    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    editor_hide(console->editor);
    fputs(prefix, stream);
    put_plain(stream, text ? text : "(a line was lost for lack of memory)");
    free(text);
    putc('\n', stream);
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

void draft_add(struct draft *draft, const char *format, ...)
{
    va_list arguments;

    if (!draft->stream)
        draft->stream = open_memstream(&draft->text, &draft->size);
    va_start(arguments, format);
    if (draft->stream)
        vfprintf(draft->stream, format, arguments);
    va_end(arguments);
}

void draft_say(struct console *console, struct draft *draft)
{
    if (draft->stream && fflush(draft->stream) == 0)
        say(console, "%s", draft->text);
    else
        fail(console, "out of memory");
    draft_drop(draft);
}

void draft_drop(struct draft *draft)
{
    if (draft->stream)
        fclose(draft->stream);
    free(draft->text);
    *draft = (struct draft){0};
}
