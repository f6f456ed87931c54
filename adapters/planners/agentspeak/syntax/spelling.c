/* The signs of operators, triggers and steps. */
#include "syntax/spelling.h"

static const char *const spellings[TERM_PLAN + 1] = {
    [TERM_NEGATE] = "-",
    [TERM_PLUS] = "+",
    [TERM_MINUS] = "-",
    [TERM_TIMES] = "*",
    [TERM_DIVIDE] = "/",
    [TERM_DIV] = "div",
    [TERM_MOD] = "mod",
    [TERM_POWER] = "**",
    [TERM_NOT] = "not",
    [TERM_AND] = "&",
    [TERM_OR] = "|",
    [TERM_UNIFY] = "=",
    [TERM_DECOMPOSE] = "=..",
    [TERM_EQUAL] = "==",
    [TERM_UNEQUAL] = "\\==",
    [TERM_LESS] = "<",
    [TERM_AT_MOST] = "<=",
    [TERM_GREATER] = ">",
    [TERM_AT_LEAST] = ">=",
    [TERM_ADD] = "+",
    [TERM_REMOVE] = "-",
    [TERM_ON_GOAL] = "+!",
    [TERM_ON_GOAL_FAILED] = "-!",
    [TERM_ON_TEST] = "+?",
    [TERM_ON_TEST_FAILED] = "-?",
    [TERM_ON_GOAL_STATE] = "^!",
    [TERM_ACHIEVE] = "!",
    [TERM_SPAWN] = "!!",
    [TERM_TEST] = "?",
    [TERM_ADD_LAST] = "+>",
    [TERM_ADD_APART] = "++",
    [TERM_REMOVE_APART] = "--",
    [TERM_REPLACE] = "-+",
    [TERM_IF] = "if",
    [TERM_WHILE] = "while",
    [TERM_FOR] = "for",
    [TERM_FORK_ALL] = "|&|",
    [TERM_FORK_ANY] = "|||",
    [TERM_RULE] = ":-",
};

const char *spelling_of(enum term_kind kind)
{
    return spellings[kind];
}
