/* Filling in a ckit_error. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <ckit/term.h>

/* Sets the error, and returns false for the caller to pass on. */
__attribute__((format(printf, 3, 4))) bool error_set(ckit_error *error, ckit_status status,
                                                     const char *format, ...);

/* A term's text, cut short if need be, for use as an argument: `brief(term).text`. */
struct brief {
    char text[80];
};
struct brief brief(const ckit_term *term);

#endif
