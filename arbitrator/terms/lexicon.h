/* The characters of the term syntax: what the parser and the formatter must agree on. */
#ifndef TERMS_LEXICON_H
#define TERMS_LEXICON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bytes of the UTF-8 character at `text`, whose code it stores; 0 if it is malformed. */
size_t character_at(const char *text, uint32_t *code);
/* The offset of the first malformed byte, or of the terminator. */
size_t valid_length(const char *text);

/* Characters that would move a terminal's cursor or turn text around, and so are always escaped. */
bool is_control(uint32_t code);

/* The bytes of the bare word at `text`: a letter of any script or `_`, then also digits, and `-` or
 * `.` between those. 0 if there is none. */
size_t word_length(const char *text);
/* `true`, `false`, `not`, `and` and `_`, which need quotes to be strings. */
bool is_reserved(const char *word, size_t length);

#endif
