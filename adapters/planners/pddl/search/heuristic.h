/* Estimates of the steps from a state to the goal, in the relaxed task where nothing is deleted. */
#ifndef PDDL_HEURISTIC_H
#define PDDL_HEURISTIC_H

#include "search/queue.h"
#include "search/task.h"

/* The cost of what cannot be reached. As an estimate it proves that the state is a dead end. */
#define UNREACHABLE UINT32_MAX

typedef struct relaxed_fact {
    uint32_t cost;
    uint32_t supporter; /* the operation that reaches it most cheaply; NONE if it holds */
    enum { UNMARKED, BEFORE_CUT, GOAL_ZONE } zone;
} relaxed_fact;

typedef struct relaxed_operation {
    uint32_t unmet;   /* needs */
    uint32_t sum;     /* of the costs of those that are met */
    uint32_t dearest; /* need; NONE until all are met */
    uint8_t cost;
    bool chosen; /* for the relaxed plan */
} relaxed_operation;

/* Room to work in, made once for a search. */
typedef struct heuristic {
    const task *in;
    relaxed_fact *facts;
    relaxed_operation *operations;
    queue frontier;
    id_array stack;
} heuristic;

heuristic heuristic_create(const task *in);

/* The length of a relaxed plan, as in Hoffmann and Nebel's FF: well informed, but not admissible.
 * Its operations are left `chosen`. */
uint32_t estimate_by_relaxed_plan(heuristic *h, const uint32_t *state);
/* Helmert and Domshlak's landmark cut, which never overestimates. */
uint32_t estimate_by_landmark_cuts(heuristic *h, const uint32_t *state);

#endif
