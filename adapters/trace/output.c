/* Puts lines together, and hands them to the trace's reader. */
#include "output.h"

#include <stdlib.h>

void output_line(struct output *output, char *line)
{
    if (line)
        output->write(line, output->context);
    else
        output->incomplete = true;
    free(line);
}

const char *output_term(struct output *output, const ckit_term *term)
{
    const char *text = ckit_text(output->kit, term);

    if (term && !*text)
        output->incomplete = true;
    return text;
}

void draft_add_reason(struct draft *draft, const char *reason)
{
    if (!reason)
        return;
    draft_add(draft, ": ");
    draft_add_plain(draft, reason);
}
