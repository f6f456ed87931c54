/* Writes terms as AgentSpeak, into the one buffer that a heap has for text. */
#ifndef AGENTSPEAK_FORMAT_H
#define AGENTSPEAK_FORMAT_H

#include "terms/term.h"

#define MAX_TEXT (1 << 20) /* bytes in a string, a printed line or a message */

/* The buffer is always terminated. Adding to it raises past MAX_TEXT. */
void text_clear(struct heap *heap);
void text_add(struct heap *heap, const char *bytes, size_t length);
void text_add_term(struct heap *heap, term *given);
/* The same, but a string goes in without its quotes, as `.print` shows it. */
void text_add_plain(struct heap *heap, term *given);
/* The buffer, as a string. */
term *text_finish(struct heap *heap);

/* The string that `.print` would show for a term. */
term *as_string(struct heap *heap, term *given);

/* Text that reads back as the same term: variables that differ get names that differ. */
const char *format_exactly(struct heap *heap, term *given);
/* For a message: cut short if it is long, and never past a limit. It lasts until the buffer is next
 * used. */
const char *format_briefly(struct heap *heap, term *given);

#endif
