/* Prints errors and warnings. */
#include "complain.h"

#include "progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void complain(const char *format, ...)
{
    va_list arguments;

    progress_erase();
    fputs("ckit: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void print_diagnostic(const ckit_diagnostic *diagnostic, void *context)
{
    char place[32] = "";

    (void)context;
    progress_erase();
    if (diagnostic->line && diagnostic->column)
        snprintf(place, sizeof place, ":%" PRIu32 ":%" PRIu32, diagnostic->line,
                 diagnostic->column);
    else if (diagnostic->line)
        snprintf(place, sizeof place, ":%" PRIu32, diagnostic->line);
    /* In one piece, since planners write there too. */
    fprintf(stderr, "%s%s: %s%s\n", diagnostic->file, place,
            diagnostic->severity == CKIT_WARNING ? "warning: " : "", diagnostic->message);
}
