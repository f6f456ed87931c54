/* Finds what a clause reads and calls, without running it. */
#ifndef AGENTSPEAK_SURVEY_H
#define AGENTSPEAK_SURVEY_H

#include "terms/term.h"

enum use {
    USE_BELIEF,    /* a literal that is tested, or that triggers a plan */
    USE_GOAL,      /* a goal that triggers a plan */
    USE_STEP,      /* an internal action, as a step */
    USE_CONDITION, /* an internal action, in a formula */
    USE_FUNCTION,
    USE_ACTION, /* a step that is for an actuator to do */
};

struct survey {
    struct heap *heap;
    void (*found)(void *context, enum use use, const term *used);
    void *context;
};

void survey_clause(const struct survey *survey, const term *clause);
void survey_formula(const struct survey *survey, const term *formula);

#endif
