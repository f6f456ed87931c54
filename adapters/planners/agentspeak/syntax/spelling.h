/* How operators, triggers and steps are written: the one table that reading and writing share. */
#ifndef AGENTSPEAK_SPELLING_H
#define AGENTSPEAK_SPELLING_H

#include "terms/term.h"

/* NULL for a kind that has no sign. */
const char *spelling_of(enum term_kind kind);

#endif
