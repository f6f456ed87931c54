/* A belief base: literals and rules in an index, where each is found by any of its first arguments.
 * Terms that are given to it must be resolved. */
#ifndef AGENTSPEAK_BELIEFS_H
#define AGENTSPEAK_BELIEFS_H

#include "mind/index.h"

/* A cursor over the entries that could match a literal. A variable could match them all. */
struct filing *beliefs_like(const struct index *beliefs, const term *pattern);

/* Whether a pattern unifies with a belief, without rules. It binds nothing. */
bool beliefs_hold(struct heap *heap, const struct index *beliefs, term *pattern);

/* Adds a literal or a rule, or only its annotations if the rest is there. False if nothing is new.
 */
bool beliefs_add(struct heap *heap, struct index *beliefs, term *belief, bool last);

/* Unifies the pattern with the first belief that it can, and takes its annotations from that. The
 * belief goes when it has no source left. Returns what was taken, or NULL. */
term *beliefs_remove(struct heap *heap, struct index *beliefs, term *pattern);

#endif
