/* Checks on the arguments of API calls. Each sets the kit's error when it fails; `what` names the
 * argument in the message. */
#ifndef CKIT_REQUIRE_H
#define CKIT_REQUIRE_H

#include "state.h"
#include "terms/match.h"

/* UTF-8 within the limit, as a string. A name must also not be empty. */
const ckit_term *require_text(ckit *kit, const char *text, const char *what);
const ckit_term *require_name(ckit *kit, const char *text, const char *what);
/* Stores NULL for NULL. */
bool optional_name(ckit *kit, const char *text, const char *what, const ckit_term **name);

/* Not NULL, and within the limits. */
bool require_term(ckit *kit, const ckit_term *term, const char *what);
/* Also with no variable or operator. */
bool require_value(ckit *kit, const ckit_term *term, const char *what);
/* A string or a compound, which may have variables. */
bool require_pattern(ckit *kit, const ckit_term *term, const char *what);
/* One that has none: a task, or a fact's key. */
bool require_key(ckit *kit, const ckit_term *term, const char *what);
/* Adds the variables that it binds to `bound`. */
bool require_condition(ckit *kit, const ckit_term *term, struct bindings *bound);
bool require_team(ckit *kit, ckit_team team, const ckit_term *task);
bool require_duration(ckit *kit, ckit_time time, const char *what);

/* For a term that may be left out. A NULL there is taken for a failure, whose error stands, if a
 * term could not be made since the caller last changed the kit or looked at its error. */
bool require_intended(const ckit *kit, const ckit_term *optional);

#endif
