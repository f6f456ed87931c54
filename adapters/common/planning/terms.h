/* Plans, bindings and letters are all terms. These readers take NULL, which is what a term that is
 * too short, or a kit that is out of memory, gives. */
#ifndef PLANNING_TERMS_H
#define PLANNING_TERMS_H

#include "plumbing/builder.h"
#include "plumbing/error.h"

#include <ckit/mission.h>

size_t count_of(const ckit_term *term);
const ckit_term *item(const ckit_term *term, size_t index);
/* A string's text or a compound's name; otherwise "". */
const char *word(const ckit_term *term);
int64_t number(const ckit_term *term);
bool is_word(const ckit_term *term, const char *text);
/* False if either is NULL. */
bool same(const ckit_term *a, const ckit_term *b);
bool contains(const ckit_term *list, const ckit_term *wanted);

const ckit_term *empty_list(ckit *kit);
const ckit_term *joined(ckit *kit, const ckit_term *a, const ckit_term *b);
const ckit_term *formatted(ckit *kit, const char *format, ...) CKIT_PRINTF(2, 3);
const ckit_term *variable_named(ckit *kit, const char *name);
const ckit_term *name_of_agent(const ckit_role *role);

/* Keeps `value` in `slot`, and releases what was there. */
void assign(ckit *kit, const ckit_term **slot, const ckit_term *value);

/* Only ground terms can be sent, so patterns, conditions and bindings are stored as their text. */
const ckit_term *quoted(ckit *kit, const ckit_term *term);
const ckit_term *unquoted(ckit *kit, const ckit_term *text);
/* Unquotes, and substitutes. */
const ckit_term *instance(ckit *kit, const ckit_term *text, const ckit_term *bindings);

/* The bindings of each solution that holds. */
const ckit_term *solutions_of(ckit *kit, const ckit_answer *answer);

#endif
