/* Between the kit's terms and AgentSpeak's. The kit has one kind of word, which is an atom here if
 * it can be written as one, and otherwise a string. It has no annotations, and `~` is in a name. */
#ifndef AGENTSPEAK_CONVERT_H
#define AGENTSPEAK_CONVERT_H

#include "terms/term.h"

#include <ckit/term.h>

term *word_from_kit(struct heap *heap, const char *word);
term *term_from_kit(struct heap *heap, const ckit_term *given);
/* The same, but a word is always an atom. NULL for what cannot be a literal, such as a number. */
term *literal_from_kit(struct heap *heap, const ckit_term *given);

/* NULL if the term has a variable or code in it, or is too large for the kit. */
const ckit_term *term_to_kit(ckit *kit, term *given);
/* The same, but with `_` for each part that the kit has no form for. */
const ckit_term *pattern_to_kit(ckit *kit, term *given);
/* The name of a literal in the kit. NULL if it is too long. */
const char *name_in_kit(ckit *kit, const term *literal);

#endif
