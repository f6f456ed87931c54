/* Terms: the immutable values that name tasks and facts, and the patterns and conditions over them.
 *
 * Lifetime. A term that a function here returns is temporary: it lasts until the callback that made
 * it returns or, if it was made outside a callback, until the kit next runs. A term that the kit
 * passes to a callback lasts until that callback returns. ckit_keep() makes either last longer. The
 * kit keeps what it needs of its arguments, and frees every term when it is destroyed.
 *
 * Errors. A function that makes a term returns NULL on failure, and ckit_last_error() says why. A
 * function that requires a term and is given NULL fails and leaves that error in place, so calls
 * can be nested and checked once. So does one in which a term is optional, such as a goal's `when`
 * or a change's value, if a term could not be made just before: since the last call that could
 * change the kit, and with no call of ckit_last_error() after it. */
#ifndef CKIT_TERM_H
#define CKIT_TERM_H

#include <ckit/base.h>

#define CKIT_MAX_TERM_DEPTH 24        /* levels of nesting */
#define CKIT_MAX_TERM_TEXT (1 << 20)  /* bytes in a string, or in text to parse */
#define CKIT_MAX_TERM_PARTS (1 << 20) /* terms inside one term, at all depths */
#define CKIT_MAX_VARIABLES 32         /* distinct variables in a pattern or a condition */
#define CKIT_MAX_PATTERNS 32          /* fact patterns in a condition */

typedef struct ckit_term ckit_term;

typedef enum ckit_kind {
    CKIT_VARIABLE, /* `?x`, named "x"; or `_`, named "" */
    CKIT_BOOL,
    CKIT_INT,
    CKIT_FLOAT,
    CKIT_STRING,   /* a bare word or quoted text */
    CKIT_COMPOUND, /* `name(arg, ...)`, with at least one argument */
    CKIT_LIST,
    CKIT_OPERATOR, /* a condition named "and", "not", "=", "!=", "<", "<=", ">" or ">=" */
} ckit_kind;

/* Reads a term, a pattern or a condition from UTF-8 text. */
CKIT_API const ckit_term *ckit_parse(ckit *kit, const char *text);

/* Each makes one term. A float must be finite and a string must be UTF-8; it is taken as it is,
 * never parsed. A compound with no arguments is the string `name`. */
CKIT_API const ckit_term *ckit_bool(ckit *kit, bool value);
CKIT_API const ckit_term *ckit_int(ckit *kit, int64_t value);
CKIT_API const ckit_term *ckit_float(ckit *kit, double value);
CKIT_API const ckit_term *ckit_string(ckit *kit, const char *text);
CKIT_API const ckit_term *ckit_list(ckit *kit, size_t count, const ckit_term *const *items);
CKIT_API const ckit_term *ckit_compound(ckit *kit, const char *name, size_t count,
                                        const ckit_term *const *args);

/* Makes `term` last until a matching ckit_release(), and returns it. Both accept NULL. */
CKIT_API const ckit_term *ckit_keep(const ckit_term *term);
CKIT_API void ckit_release(ckit *kit, const ckit_term *term);

/* What a term holds. None takes NULL, and results last as long as the term. */
CKIT_API ckit_kind ckit_kind_of(const ckit_term *term);
/* A string's text, or the name of a compound, variable or operator. NULL for other kinds. */
CKIT_API const char *ckit_name(const ckit_term *term);
/* The number of arguments, items or operands. */
CKIT_API size_t ckit_arity(const ckit_term *term);
/* The argument, item or operand at `index`, counted from 0. NULL past the end. */
CKIT_API const ckit_term *ckit_arg(const ckit_term *term, size_t index);
/* False for `false`, and true for every other term. */
CKIT_API bool ckit_as_bool(const ckit_term *term);
/* The value of an integer. 0 for other kinds. */
CKIT_API int64_t ckit_as_int(const ckit_term *term);
/* The value of an integer or a float. 0 for other kinds. */
CKIT_API double ckit_as_float(const ckit_term *term);
/* Whether the term has no variable and no operator in it. */
CKIT_API bool ckit_is_ground(const ckit_term *term);

/* A total order: negative, zero or positive. Booleans come first, then numbers by value (1 before
 * 1.0), then strings and compounds by name, arity and arguments, then lists. */
CKIT_API int ckit_compare(const ckit_term *a, const ckit_term *b);

/* Writes the text that ckit_parse() reads back as the same term, as snprintf() does: returns its
 * full length, and writes at most `size` bytes, the terminator included. Control characters are
 * escaped, so the text is safe on a terminal. */
CKIT_API size_t ckit_format(const ckit_term *term, char *buffer, size_t size);
/* The same text, which lasts as a temporary term does. "" if `term` is NULL or memory ran out. */
CKIT_API const char *ckit_text(ckit *kit, const ckit_term *term);

/* Bindings are a list of variables, each followed by its value: `[?t, t1, ?place, 12]`. */

/* The bindings under which `pattern` equals `term`, or NULL, with no error, if there are none. */
CKIT_API const ckit_term *ckit_match(ckit *kit, const ckit_term *pattern, const ckit_term *term);
/* The value that `bindings` gives the variable `name` (without its `?`), or NULL. */
CKIT_API const ckit_term *ckit_bound(const ckit_term *bindings, const char *name);
/* `pattern` with each bound variable replaced by its value. Other variables stay. A comparison
 * whose left side gets a value is turned round or, if both have one, becomes `true` or `false`. */
CKIT_API const ckit_term *ckit_substitute(ckit *kit, const ckit_term *pattern,
                                          const ckit_term *bindings);

#endif
