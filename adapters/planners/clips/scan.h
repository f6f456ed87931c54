/* Splits CLIPS text into tokens: enough to find constructs, names and variables. */
#ifndef CLIPS_SCAN_H
#define CLIPS_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct lexeme {
    const char *text; /* not terminated; at the end of the input it is "" */
    int length;
} lexeme;

/* The token at `*at`, after any space and comments. Moves `*at` past it. */
lexeme scan_next(const char **at);
bool lexeme_is(lexeme token, const char *text);
/* The name in `?name` or `$?name`. Its length is 0 for any other token, a global included. */
lexeme lexeme_variable(lexeme token);

/* A form in brackets, such as `(defrule douse ...)`. */
typedef struct form {
    const char *begin, *end;
    lexeme head, name; /* its first two tokens */
    int depth;         /* of its deepest brackets; 0 if it is a lone token */
    bool closed;
} form;

/* The form at `*at`, which moves past it. False at the end of the text. */
bool scan_form(const char **at, form *found);
/* The line of `place` in `text`, counted from 1. */
uint32_t scan_line(const char *text, const char *place);

#endif
