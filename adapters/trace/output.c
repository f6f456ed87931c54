/* Puts lines together, and hands them to the trace's reader. */
#include "output.h"

#include <stdarg.h>
#include <stdlib.h>

void ckit_output_line(struct output *output, char *line)
{
    if (line)
        output->write(line, output->context);
    else
        output->incomplete = true;
    free(line);
}

const char *ckit_output_term(struct output *output, const ckit_term *term)
{
    const char *text = ckit_text(output->kit, term);

    if (term && !*text)
        output->incomplete = true;
    return text;
}

void ckit_draft_open(struct draft *draft)
{
    *draft = (struct draft){0};
    draft->stream = open_memstream(&draft->text, &draft->size);
}

void ckit_draft_add(struct draft *draft, const char *format, ...)
{
    va_list arguments;

    if (!draft->stream)
        return;
    va_start(arguments, format);
    if (vfprintf(draft->stream, format, arguments) < 0)
        ckit_draft_abandon(draft);
    va_end(arguments);
}

void ckit_draft_add_plain(struct draft *draft, const char *text)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        /* U+0080 to U+009F are controls too: U+009B starts an escape sequence. */
        bool high_control = byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] <= 0x9f;

        if (high_control)
            byte++;
        if (high_control || *byte < 0x20 || *byte == 0x7f)
            ckit_draft_add(draft, "\\u%04x", *byte);
        else
            ckit_draft_add(draft, "%c", *byte);
    }
}

void ckit_draft_add_reason(struct draft *draft, const char *reason)
{
    if (!reason)
        return;
    ckit_draft_add(draft, ": ");
    ckit_draft_add_plain(draft, reason);
}

void ckit_draft_abandon(struct draft *draft)
{
    fclose(draft->stream);
    free(draft->text);
    *draft = (struct draft){0};
}

char *ckit_draft_close(struct draft *draft)
{
    if (draft->stream)
        fclose(draft->stream);
    return draft->text;
}
