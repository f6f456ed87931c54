/* Terms: immutable, counted values. Strings are interned, so equal names are one pointer.
 *
 * Every function that makes a term returns a temporary, which lasts until the driver next calls
 * term_sweep(). Whatever stores a term keeps it, and releases it afterwards. */
#ifndef TERMS_TERM_H
#define TERMS_TERM_H

#include <ckit/term.h>

#include "base/store.h"

struct ckit_term {
    uint32_t references;
    uint8_t kind;
    uint8_t depth; /* 0 for a term without parts; stops at 255 */
    bool ground;
    uint8_t merge : 6; /* for a string: the ckit_merge of facts with this name... */
    bool merging : 1;  /* ...which is settled once one of them has been used */
    bool is_text : 1;  /* term_is_text() has found it so */
    uint32_t count;    /* arguments, or a string's bytes */
    union {
        uint32_t hash;  /* of a string */
        uint32_t parts; /* at all depths; stops at UINT32_MAX */
    };
    union {
        bool truth;
        int64_t whole;
        double real;
        const ckit_term *name; /* of a compound, a variable or an operator */
        ckit_term *next_name;  /* of a string, in the table of names */
    };
    const ckit_term *args[]; /* or a `struct string_tail` */
};

struct string_tail {
    void *bearer; /* the driver's agent of this name, or NULL */
    char text[];
};

const ckit_term *term_bool(struct store *store, bool value);
const ckit_term *term_int(struct store *store, int64_t value);
const ckit_term *term_float(struct store *store, double value);
const ckit_term *term_bytes(struct store *store, const char *text, size_t length);
const ckit_term *term_string(struct store *store, const char *text);
const ckit_term *term_variable(struct store *store, const ckit_term *name);
/* A compound, a list (with no name) or an operator. */
const ckit_term *term_build(struct store *store, ckit_kind kind, const ckit_term *name,
                            size_t count, const ckit_term *const *args);
const ckit_term *term_list(struct store *store, size_t count, const ckit_term *const *items);
/* The same kind and name with each argument passed through `map`. `term` itself if none changes. */
const ckit_term *term_map(struct store *store, const ckit_term *term,
                          const ckit_term *(*map)(struct store *, const ckit_term *, const void *),
                          const void *context);

/* The string with this text, if there is one now. */
const ckit_term *term_find_string(const struct store *store, const char *text);

/* Whether a string is UTF-8, with no NUL in it. */
bool term_is_text(const ckit_term *string);

/* Whether the term is within the limits on depth and parts. The error calls it `what`. */
bool term_check_size(const ckit_term *term, const char *what, ckit_error *error);

/* For term_release(). */
void term_free(struct store *store, const ckit_term *term);

/* These three accept NULL. */
static inline const ckit_term *term_keep(const ckit_term *term)
{
    if (term)
        ((ckit_term *)term)->references++;
    return term;
}

static inline void term_release(struct store *store, const ckit_term *term)
{
    if (term && --((ckit_term *)term)->references == 0)
        term_free(store, term);
}

static inline void term_assign(struct store *store, const ckit_term **place, const ckit_term *term)
{
    term_keep(term);
    term_release(store, *place);
    *place = term;
}

static inline void terms_push(struct store *store, term_array *array, const ckit_term *term)
{
    *ARRAY_PUSH(store, array) = term;
    term_keep(term);
}

/* Makes a term that is stored somewhere last as a temporary too. */
static inline const ckit_term *term_borrow(struct store *store, const ckit_term *term)
{
    terms_push(store, &store->temporaries, term);
    return term;
}

/* Spares the temporaries that there were when `temporaries.count` was `mark`. */
void term_sweep_to(struct store *store, uint32_t mark);

static inline void term_sweep(struct store *store)
{
    if (store->temporaries.count > 0)
        term_sweep_to(store, 0);
}

/* Arrays of kept terms, which terms_push() adds to. */

/* Pushes the items of `list`, which may be NULL. */
void terms_extend(struct store *store, term_array *array, const ckit_term *list);
/* The items as a list, in order and without repeats. Sorts the array. */
const ckit_term *terms_as_set(struct store *store, term_array *array);
/* The same of all that the items hold, each of which is such a list. */
const ckit_term *terms_union(struct store *store, const term_array *sets);
void terms_free(struct store *store, term_array *array);

/* The text of a string; NULL for NULL. */
static inline const char *term_text(const ckit_term *string)
{
    return string ? ((const struct string_tail *)string->args)->text : NULL;
}

static inline void **term_bearer(const ckit_term *string)
{
    return &((struct string_tail *)string->args)->bearer;
}

static inline bool term_is_number(const ckit_term *term)
{
    return term->kind == CKIT_INT || term->kind == CKIT_FLOAT;
}

/* Strings and compounds: what can be a task or a fact's key. */
static inline bool term_is_named(const ckit_term *term)
{
    return term->kind == CKIT_STRING || term->kind == CKIT_COMPOUND;
}

static inline const ckit_term *term_name(const ckit_term *named)
{
    return named->kind == CKIT_STRING ? named : named->name;
}

static inline uint32_t term_arity(const ckit_term *term)
{
    return term->kind == CKIT_STRING ? 0 : term->count;
}

#endif
