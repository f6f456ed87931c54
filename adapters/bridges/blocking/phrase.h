/* Fills values into the text of a term. */
#ifndef BLOCKING_PHRASE_H
#define BLOCKING_PHRASE_H

#include <ckit/term.h>
#include <stdarg.h>

/* Returns the text, which the caller frees, or NULL with `error` set. */
char *phrase_fill(const char *format, va_list values, ckit_error *error);

#endif
