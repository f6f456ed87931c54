/* A text that is written piece by piece, over open_memstream(). */
#include "draft.h"

#include <stdlib.h>

FILE *draft_stream(struct draft *draft)
{
    if (!draft->stream && !draft->failed)
        draft->stream = open_memstream(&draft->text, &draft->size);
    draft->failed |= !draft->stream;
    return draft->stream;
}

void draft_add(struct draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (draft_stream(draft) && vfprintf(draft->stream, format, arguments) < 0)
        draft->failed = true;
    va_end(arguments);
}

void draft_add_plain(struct draft *draft, const char *text)
{
    char *escaped = escape_controls(text);
    if (!escaped || !draft_stream(draft) || fputs(escaped, draft->stream) < 0)
        draft->failed = true;
    free(escaped);
}

char *draft_finish(struct draft *draft)
{
    if (draft_stream(draft)) {
        draft->failed |= ferror(draft->stream) != 0;
        draft->failed |= fclose(draft->stream) != 0;
    }
    char *text = draft->failed ? NULL : draft->text;
    if (!text)
        free(draft->text);
    *draft = (struct draft){0};
    return text;
}
