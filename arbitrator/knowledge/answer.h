/* Answers in their public form, for an ask or for a change that a watcher sees. */
#ifndef KNOWLEDGE_ANSWER_H
#define KNOWLEDGE_ANSWER_H

#include "terms/condition.h"

struct answer {
    ckit_answer public;
    const ckit_term *terms; /* keeps all that it points to */
    size_t size_bytes;
    ckit_solution solutions[]; /* and after them, their facts */
};

/* The solution that a search has just found, as one term that can be kept. */
const ckit_term *solution_capture(const struct search *search);

/* Sets the condition, `missing` and the solutions. The caller sets `id` and `truth`. */
struct answer *answer_create(struct store *store, const ckit_term *condition,
                             const ckit_term *missing, const term_array *added,
                             const term_array *removed);
/* Accepts NULL. */
void answer_destroy(struct store *store, struct answer *answer);

/* Solves `condition` over the views that `search` holds. */
struct answer *answer_solve(struct search *search, const ckit_term *missing);

#endif
