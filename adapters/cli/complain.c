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
    (void)context;
    progress_erase();
    fprintf(stderr, "%s:", diagnostic->file);
    if (diagnostic->line)
        fprintf(stderr, "%" PRIu32 ":", diagnostic->line);
    if (diagnostic->line && diagnostic->column)
        fprintf(stderr, "%" PRIu32 ":", diagnostic->column);
    fprintf(stderr, " %s%s\n", diagnostic->severity == CKIT_WARNING ? "warning: " : "",
            diagnostic->message);
}
