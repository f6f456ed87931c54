/* The library: ways to decompose tasks, the tasks to refuse, and those to discuss first. */
#ifndef AGREEMENTS_RECIPES_H
#define AGREEMENTS_RECIPES_H

#include "planning/outline.h"

typedef struct recipes {
    outline text;
    const ckit_term *names; /* kept: the bindings of ?self and ?peer */
} recipes;

/* Reads and checks `text`, which has been told its source. */
bool recipes_read(outline *text);

/* Whether a clause with this keyword matches the task. */
bool recipes_mention(const recipes *library, const char *name, const ckit_term *what);
/* The recipe after `skipped` others whose head matches the task, or NULL. */
const clause *recipes_find(const recipes *library, const ckit_term *what, size_t skipped);
/* Its condition for that task, or NULL if it has none. */
const ckit_term *recipe_condition(const recipes *library, const clause *recipe,
                                  const ckit_term *what);
/* The list of its steps. `solution` has what the condition bound. */
const ckit_term *recipe_steps(const recipes *library, const clause *recipe, const ckit_term *what,
                              const ckit_term *solution);
/* Whether some recipe does the task by just these steps, in any order and whoever takes them. */
bool recipes_explain(const recipes *library, const ckit_term *what, const ckit_term *steps);

#endif
