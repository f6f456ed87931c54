/* A1 and A2, in the group `house`. Their bodies take 10 s to push, heave or go, and fail to jam. */
#ifndef TESTS_PAIR_H
#define TESTS_PAIR_H

#include "stage.h"

#include <ckit/agreements.h>

#define T "deliver(box1, box2, room2)"
#define STEPS "[by(A1, push(box1, room2)), by(A2, push(box2, room2))]"
#define RECIPES                           \
    "recipe deliver(?a, ?b, ?room)\n"     \
    "  step by(?self, push(?a, ?room))\n" \
    "  step by(?peer, push(?b, ?room))\n"

#define WITH(...) ((ckit_agreements_options){__VA_ARGS__})
#define PERSON WITH(.follows = true, .manual = true)
#define FOLLOWER WITH(.follows = true)

/* Opens a simulator that checks, unless one is open. */
void pair_up(ckit_agreements_options a1, ckit_agreements_options a2);
/* For ckit_sim_restart(), with the agent's name as the context. */
void set_up_again(ckit *same, void *name);

/* An agent's shared space, as its facts with `*` for the agent's name. */
const char *shared_space(const char *agent);
/* Asserts that both hold the same one, and returns it. */
const char *agreed_space(void);

#endif
