/* Reading terms and conditions from text. */
#ifndef TERMS_PARSE_H
#define TERMS_PARSE_H

#include "terms/term.h"

/* Returns NULL and sets `error`, with the offset, if the text is wrong or past a limit. */
const ckit_term *term_parse(struct store *store, const char *text, ckit_error *error);

#endif
