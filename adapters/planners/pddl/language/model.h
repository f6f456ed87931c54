/* Domains, problems and plans as they were read. Each lives in its own pool. */
#ifndef PDDL_MODEL_H
#define PDDL_MODEL_H

#include "base/table.h"

enum {
    MAX_ARITY = CKIT_MAX_PDDL_PARAMETERS,
    ANY_TYPE = 0, /* `object`, the first type of every domain */
    EQUALITY = 0, /* `=`, its first predicate */
};

/* A declared name. */
typedef struct symbol {
    const char *name;     /* in lower case */
    const char *spelling; /* as declared; NULL for `object`, `=` and each `either` */
    uint32_t type;        /* of an object */
    uint32_t arity;       /* of a predicate or an action */
    const uint32_t *parameter_types;
    bool changes; /* a predicate that some action adds or deletes */
} symbol;

typedef struct symbols {
    table names;
    symbol *items;
    size_t count, capacity;
} symbols;

typedef struct argument {
    bool is_parameter; /* of the action; otherwise an object */
    uint32_t index;
} argument;

typedef struct literal {
    uint32_t predicate;
    bool negated;
    const argument *arguments;
} literal;

typedef ARRAY(literal) literals;

typedef struct schema {
    literals preconditions, effects;
} schema;

struct ckit_pddl_domain {
    pool memory;
    ckit_pddl_source source; /* its text, for an outside solver */
    const char *name;
    symbols types, constants, predicates, actions;
    ARRAY(schema) schemas; /* one for each action */
    uint32_t *supertypes;  /* a row of bits for each type */
};

struct ckit_pddl_problem {
    pool memory;
    const ckit_pddl_domain *domain;
    symbols objects; /* the domain's constants come first */
    literals initial, goal;
};

typedef struct plan_step {
    ckit_pddl_step words;
    position at;
} plan_step;

struct ckit_pddl_plan {
    pool memory;
    ARRAY(plan_step) steps;
};

/* The index of a name in lower case, or NONE. */
uint32_t symbols_find(const symbols *declared, const char *name);
/* Adds a symbol whose name is new, and returns its index. The name is not copied. */
uint32_t symbols_add(pool *memory, symbols *declared, symbol added);

/* Whether every object of `type` is also of `other`. */
bool is_subtype(const ckit_pddl_domain *domain, uint32_t type, uint32_t other);

/* The object that an argument stands for, given the objects of the action's parameters. */
static inline uint32_t object_of(argument given, const uint32_t *parameters)
{
    return given.is_parameter ? parameters[given.index] : given.index;
}

/* The parameters of a literal that is in a problem, and so mentions none. */
#define NO_PARAMETERS ((const uint32_t[MAX_ARITY]){0})

typedef struct literal_text {
    char text[160];
} literal_text;

/* As in `(not (on a b))`, cut short if it is long. */
literal_text describe_literal(const ckit_pddl_problem *problem, const literal *described,
                              const uint32_t *parameters);

#endif
