/* Rebuilds terms: puts values in place of variables, and makes stencils and their instances.
 *
 * A plan or a rule is kept as a stencil, in which numbered slots stand for the variables. Each use
 * of it has an environment, a tuple with a variable for each slot, and only the part that is about
 * to run is made into a term. So choosing a plan costs the same whatever its length. */
#ifndef AGENTSPEAK_REWRITE_H
#define AGENTSPEAK_REWRITE_H

#include "terms/term.h"

struct rewriting {
    struct heap *heap;
    uint8_t wanted; /* a term that has none of these contents stays as it is */
    /* Each may be NULL. The first gets unbound variables and slots. The second gets expressions,
     * after their operands, but none inside a formula or a body. */
    term *(*leaf)(struct rewriting *rewriting, term *found);
    term *(*expression)(struct rewriting *rewriting, term *found);
    void *context;
};

term *rewrite(struct rewriting *rewriting, term *original);

/* The term with the value of each bound variable in its place. */
term *resolve(struct heap *heap, term *original);

struct stencil {
    term *term;
    uint32_t slots;
};

struct stencil freeze(struct heap *heap, term *original);
/* An environment whose variables are made as they are needed. */
term *environment_create(struct heap *heap, uint32_t slots);
/* The same environment as a resolved term, which rename_apart() can copy and unify() can join. */
term *environment_as_term(struct heap *heap, term *environment);
/* An instance of any part of a stencil. */
term *thaw(struct heap *heap, term *part, term *environment);
term *instance_of(struct heap *heap, struct stencil stencil);
/* The resolved term, with new variables for those that are unbound. */
term *rename_apart(struct heap *heap, term *original);

#endif
