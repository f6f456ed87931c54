/* Error messages, which quote users' text and so must be made safe to show. */
#ifndef PDDL_MESSAGE_H
#define PDDL_MESSAGE_H

#include <ckit/pddl.h>
#include <stdarg.h>

typedef struct position {
    uint32_t line, column;
} position;

#define NOWHERE ((position){0, 0})

/* The bytes in the character at `text`; 0 if it is a control character or is not UTF-8. */
size_t printable_length(const char *text, size_t available);

/* Each fills in `error` unless it is NULL. No argument may point into it. */
void error_set(ckit_pddl_error *error, ckit_pddl_status status, const char *format, ...)
    CKIT_PRINTF(3, 4);
void error_set_at(ckit_pddl_error *error, ckit_pddl_status status, position at, const char *format,
                  va_list arguments) CKIT_PRINTF(4, 0);
void error_no_memory(ckit_pddl_error *error);

#endif
