/* Internal actions. One returns a formula that is then proved in its place: `true`, `false`, a
 * unification for one answer, or TERM_AMONG for several. So none needs to know of backtracking. */
#ifndef AGENTSPEAK_ACTION_H
#define AGENTSPEAK_ACTION_H

#include "mind/mind.h"

#define ANY_NUMBER UINT32_MAX
#define ARGUMENTS_TEXT 48

struct call {
    struct mind *mind;
    struct heap *heap;
    const char *name;
    term **args; /* evaluated, unless the action has a `formula` */
    uint32_t count;
};

struct action {
    const char *name;
    uint32_t least, most;                  /* arguments */
    term *(*run)(const struct call *call); /* NULL for one of Jason's that is not supported */
    uint8_t formula; /* which argument is a condition, counted from 1; 0 for none */
    bool step_only;  /* it changes or suspends intentions, so it cannot be in a condition */
};

/* Each ends with an entry that has no name. */
extern const struct action belief_actions[], collection_actions[], goal_actions[], list_actions[],
    message_actions[], plan_actions[], term_actions[], text_actions[], world_actions[];

const struct action *action_find(const char *name);
/* Such as "2 or 3 arguments", in a buffer of ARGUMENTS_TEXT bytes. */
const char *action_arguments(const struct action *action, char *buffer);
term *action_run(struct mind *mind, term *literal, bool as_step);
/* Runs one for the interpreter itself, and proves what it returns. */
bool call_action(struct mind *mind, term *literal);

/* ---- For the actions themselves ---- */

/* Raises `argument N of NAME must be WHAT`. */
_Noreturn void call_reject(const struct call *call, uint32_t index, const char *what);
double call_number(const struct call *call, uint32_t index);
/* A list with no open tail, or the items of a collection. */
term *call_list(const struct call *call, uint32_t index);
/* An atom or a string. */
const char *call_word(const struct call *call, uint32_t index);

static inline term *call_truth(const struct call *call, bool truth)
{
    return truth_term(call->heap, truth);
}

/* The answer that the argument is this value. */
term *call_gives(const struct call *call, uint32_t index, term *value);
/* The answer that `wanted` is any of the terms on the scratch stack above `base`. */
term *call_among(const struct call *call, term *wanted, size_t base);

/* The items of a list or a collection, or the characters of a string. */
size_t length_of(struct heap *heap, term *given);
/* A string as a list of strings, one for each character; and back again. */
term *characters_of(struct heap *heap, const term *string);
term *joined(struct heap *heap, term *list);

/* The "union", "intersection" or "difference" of two lists, sorted. */
term *set_combine(struct heap *heap, const char *operation, term *some, term *others);

/* Takes in another agent's `.df_register` or `.df_deregister`. */
void directory_hear(struct mind *mind, term *message);

#endif
