/* Checks on the arguments of API calls. */
#include "require.h"

#include <string.h>

#include "terms/condition.h"
#include "terms/lexicon.h"

const ckit_term *require_text(ckit *kit, const char *text, const char *what)
{
    size_t length = text ? strnlen(text, CKIT_MAX_TERM_TEXT + 1) : 0;
    const ckit_term *string =
        text && length <= CKIT_MAX_TERM_TEXT ? term_bytes(kit_store(kit), text, length) : NULL;

    if (!text)
        FAIL(kit, CKIT_INVALID, "%s is required", what);
    else if (!string)
        FAIL(kit, CKIT_LIMIT, "%s can be at most 1 MiB long", what);
    else if (!term_is_text(string))
        FAIL(kit, CKIT_INVALID, "%s is not UTF-8, at byte %zu", what, valid_length(text));
    else
        return string;
    return NULL;
}

const ckit_term *require_name(ckit *kit, const char *text, const char *what)
{
    if (!text || *text)
        return require_text(kit, text, what);
    FAIL(kit, CKIT_INVALID, "%s cannot be empty", what);
    return NULL;
}

bool optional_name(ckit *kit, const char *text, const char *what, const ckit_term **name)
{
    *name = text ? require_name(kit, text, what) : NULL;
    return !text || *name;
}

bool require_term(ckit *kit, const ckit_term *term, const char *what)
{
    if (!term && kit->error.status == CKIT_OK) /* else the call that gave NULL has said why */
        return FAIL(kit, CKIT_INVALID, "%s is required", what);
    return term && term_check_size(term, what, &kit->error);
}

bool require_intended(const ckit *kit, const ckit_term *optional)
{
    return optional || !kit->term_failed;
}

bool require_value(ckit *kit, const ckit_term *term, const char *what)
{
    return require_term(kit, term, what) &&
           (term->ground ||
            FAIL(kit, CKIT_INVALID, "%s cannot have %s in it: %s", what,
                 term->kind == CKIT_OPERATOR ? "a condition" : "a variable", brief(term).text));
}

bool require_pattern(ckit *kit, const ckit_term *term, const char *what)
{
    struct bindings variables;

    variables.count = 0;
    if (!require_term(kit, term, what))
        return false;
    if (!term_is_named(term))
        return FAIL(kit, CKIT_INVALID, "%s must be a name or name(argument, ...), not %s", what,
                    brief(term).text);
    return bind_variables(&variables, term) ||
           FAIL(kit, CKIT_LIMIT, "%s can have at most %d variables", what, CKIT_MAX_VARIABLES);
}

bool require_key(ckit *kit, const ckit_term *term, const char *what)
{
    return require_pattern(kit, term, what) && require_value(kit, term, what);
}

bool require_condition(ckit *kit, const ckit_term *term, struct bindings *bound)
{
    return require_term(kit, term, "a condition") && condition_check(term, bound, &kit->error);
}

bool require_duration(ckit *kit, ckit_time time, const char *what)
{
    return time >= 0 || FAIL(kit, CKIT_INVALID, "%s cannot be negative", what);
}

bool require_team(ckit *kit, ckit_team team, const ckit_term *task)
{
    return (team.min > 0 && team.min <= team.max) ||
           FAIL(kit, CKIT_INVALID,
                "the team for %s needs a minimum of at least 1, and a maximum no less than that",
                brief(task).text);
}
