/* Messages on standard error. */
#ifndef CLI_COMPLAIN_H
#define CLI_COMPLAIN_H

#include <ckit/mission.h>

/* Prints "ckit: " and the message, as one line. */
void complain(const char *format, ...) CKIT_PRINTF(1, 2);

/* A ckit_diagnostic_fn that prints `file:line:column: message`. */
void print_diagnostic(const ckit_diagnostic *diagnostic, void *context);

#endif
