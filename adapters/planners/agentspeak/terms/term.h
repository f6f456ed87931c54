/* The terms of AgentSpeak. Unlike the kit's they have annotations and variables that can be bound,
 * and formulas, steps and whole plans are terms too, so that a program can take them apart. */
#ifndef AGENTSPEAK_TERM_H
#define AGENTSPEAK_TERM_H

#include "terms/heap.h"

enum term_kind {
    TERM_NUMBER,
    TERM_STRING,
    TERM_LITERAL,   /* an atom or a structure */
    TERM_VARIABLE,  /* bound when it has a `value` */
    TERM_SLOT,      /* stands for a variable in a stencil: see rewrite.h */
    TERM_DECORATED, /* `~X` or `X[a]`: what a variable's value is to be negated or annotated with */
    TERM_NIL,
    TERM_LIST, /* head, tail */
    TERM_TUPLE,
    TERM_COLLECTION, /* a set, a queue or a map, which can change: it holds a list of ground items
                      */

    /* Expressions */
    TERM_FUNCTION,
    TERM_NEGATE,
    TERM_PLUS,
    TERM_MINUS,
    TERM_TIMES,
    TERM_DIVIDE,
    TERM_DIV,
    TERM_MOD,
    TERM_POWER,

    /* Formulas. Expressions inside these, and inside all later kinds, wait until they are run. */
    TERM_NOT,
    TERM_AND,
    TERM_OR,
    TERM_UNIFY,
    TERM_DECOMPOSE,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_LESS,
    TERM_AT_MOST,
    TERM_GREATER,
    TERM_AT_LEAST,
    TERM_AMONG, /* item, list: internal actions answer with it */

    /* Triggers, of which the first two are also steps */
    TERM_ADD,
    TERM_REMOVE,
    TERM_ON_GOAL,
    TERM_ON_GOAL_FAILED,
    TERM_ON_TEST,
    TERM_ON_TEST_FAILED,
    TERM_ON_GOAL_STATE,

    /* Steps */
    TERM_ACHIEVE,
    TERM_SPAWN,
    TERM_TEST,
    TERM_ADD_LAST,
    TERM_ADD_APART,
    TERM_REMOVE_APART,
    TERM_REPLACE,
    TERM_IF,       /* condition, body, body */
    TERM_WHILE,    /* condition, body */
    TERM_FOR,      /* condition, body */
    TERM_FORK_ALL, /* body, body */
    TERM_FORK_ANY, /* body, body */

    TERM_END,
    TERM_BODY, /* step, body */
    TERM_RULE, /* head, formula */
    TERM_PLAN, /* see plan_part */
};

enum plan_part { PLAN_LABEL, PLAN_TRIGGER, PLAN_CONTEXT, PLAN_BODY };

/* What a term has in it at any depth, so that a walk can skip what it would not change. */
enum { HAS_VARIABLE = 1, HAS_SLOT = 2, HAS_EXPRESSION = 4 };

#define MAX_PARTS 4000000 /* terms inside one term */

struct term {
    term *older; /* in the heap's list of all */
    uint8_t kind, contents;
    bool negated, marked;
    uint32_t arity;
    uint32_t hash;  /* of all but the annotations; a variable's age; a slot's number */
    uint32_t parts; /* stops counting past MAX_PARTS */
    uint32_t place; /* where it was written, or 0: see syntax/source.h */
    bool tenured;   /* see heap_tenure() */
    union {
        struct symbol *name; /* NULL for `_`, and for kinds that have none */
        double number;
    };
    union {
        term *annotations; /* a list; NULL if there are none */
        term *value;
    };
    term *args[];
};

/* A term with empty arguments. Fill them in, then call term_seal(). */
term *term_create(struct heap *heap, enum term_kind kind, uint32_t arity);
/* Works out `contents`, `hash` and `parts`, and returns the term, which is then immutable. */
term *term_seal(term *made);
/* An unsealed copy, one level deep. */
term *term_clone(struct heap *heap, const term *original);

term *number_term(struct heap *heap, double number);
term *string_term(struct heap *heap, const char *text, size_t length);
term *text_term(struct heap *heap, const char *text);
term *atom_term(struct heap *heap, const char *name);
term *variable_term(struct heap *heap, struct symbol *name);
/* `name` is NULL for all kinds but literals and functions. */
term *compound_term(struct heap *heap, enum term_kind kind, const char *name, uint32_t arity,
                    term *const *args);

#define ARGUMENTS(...)                                           \
    sizeof((term *[]){__VA_ARGS__}) / sizeof(term *), (term *[]) \
    {                                                            \
        __VA_ARGS__                                              \
    }
#define MAKE(heap, kind, ...) compound_term(heap, kind, NULL, ARGUMENTS(__VA_ARGS__))
#define STRUCTURE(heap, name, ...) compound_term(heap, TERM_LITERAL, name, ARGUMENTS(__VA_ARGS__))

/* The value of a bound variable; any other term as it is. */
static inline term *deref(term *given)
{
    while (given->kind == TERM_VARIABLE && given->value)
        given = given->value;
    return given;
}

static inline term *truth_term(const struct heap *heap, bool truth)
{
    return truth ? heap->constants.yes : heap->constants.no;
}

bool is_named(const term *given, const char *name, uint32_t arity);
bool is_atom(const term *given);
bool is_list(const term *given);
bool is_expression(const term *given);
bool is_formula(const term *given);
bool is_trigger(const term *given);
/* A literal such as `.print(a)` or `ckit.tell(a)`. */
bool is_internal_action(const term *given);
/* The text of an atom or a string; NULL for another term. */
const char *word_of(const term *given);

/* The trigger in a term such as `{+!g}`, or NULL if it is no such term. */
term *trigger_in(term *given);

/* ---- Lists ---- */

/* Takes the head of `*list` and moves that on to its tail. NULL when no head is left. */
term *list_next(term **list);
size_t list_length(term *list);
/* Whether it ends in `[]`, and not in a variable or another term. */
bool list_is_proper(term *list);
term *list_prepend(struct heap *heap, term *head, term *tail);
/* Pops what was pushed on the heap's scratch stack above `base`, and chains it in order before
 * `tail` with links of `kind`. */
term *chain_from_scratch(struct heap *heap, size_t base, enum term_kind kind, term *tail);
term *list_from_scratch(struct heap *heap, size_t base);
/* Pushes the items of a list on the scratch stack, and returns the height that it had. */
size_t list_to_scratch(struct heap *heap, term *list);

#endif
