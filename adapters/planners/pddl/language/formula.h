/* Reads conjunctions of literals: preconditions, effects, initial facts and goals. */
#ifndef PDDL_FORMULA_H
#define PDDL_FORMULA_H

#include "language/definition.h"

typedef struct scope {
    pool *memory;
    const ckit_pddl_domain *domain;
    const symbols *objects;
    const symbols *parameters; /* NULL in a problem */
    bool asserts;              /* it is an effect or an initial fact, and not a condition */
} scope;

literal formula_read_atom(const scope *in, const node *atom, bool negated);
/* Appends the formula's literals. */
void formula_read(const scope *in, const node *formula, literals *out);

#endif
