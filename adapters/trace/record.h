/* Records: the terms in which adapters give notes and their parts of a summary. */
#ifndef TRACE_RECORD_H
#define TRACE_RECORD_H

#include <ckit/term.h>

/* Whether the term is a list of fields such as `[mean(12.5), worst(40)]`. */
bool is_record(const ckit_term *term);

#endif
