/* The functions of ckit/term.h that need a kit. */
#include <math.h>

#include "require.h"
#include "terms/condition.h"
#include "terms/parse.h"

static const ckit_term *within_limits(ckit *kit, const ckit_term *term)
{
    return require_term(kit, term, "a term") ? term : NULL;
}

static const ckit_term *parse(ckit *kit, const char *text)
{
    if (text)
        return term_parse(kit_store(kit), text, &kit->error);
    FAIL(kit, CKIT_INVALID, "the text to parse is required");
    return NULL;
}

const ckit_term *ckit_parse(ckit *kit, const char *text)
{
    RETURN_TERM(kit, parse(kit, text));
}

const ckit_term *ckit_bool(ckit *kit, bool value)
{
    RETURN_TERM(kit, term_bool(kit_store(kit), value));
}

const ckit_term *ckit_int(ckit *kit, int64_t value)
{
    RETURN_TERM(kit, term_int(kit_store(kit), value));
}

static const ckit_term *finite_float(ckit *kit, double value)
{
    if (isfinite(value))
        return term_float(kit_store(kit), value);
    FAIL(kit, CKIT_INVALID, "a float must be finite");
    return NULL;
}

const ckit_term *ckit_float(ckit *kit, double value)
{
    RETURN_TERM(kit, finite_float(kit, value));
}

const ckit_term *ckit_string(ckit *kit, const char *text)
{
    RETURN_TERM(kit, require_text(kit, text, "a string"));
}

static bool require_part(ckit *kit, const ckit_term *part)
{
    return require_term(kit, part, "each part of a term") &&
           (part->kind != CKIT_OPERATOR ||
            FAIL(kit, CKIT_INVALID, "a condition cannot be part of a term: %s", brief(part).text));
}

static bool require_parts(ckit *kit, size_t count, const ckit_term *const *parts)
{
    if (count > CKIT_MAX_TERM_PARTS)
        return FAIL(kit, CKIT_LIMIT, "a term can have at most %d parts", CKIT_MAX_TERM_PARTS);
    for (size_t i = 0; i < count; i++)
        if (!require_part(kit, parts[i]))
            return false;
    return true;
}

static const ckit_term *list(ckit *kit, size_t count, const ckit_term *const *items)
{
    if (!require_parts(kit, count, items))
        return NULL;
    return within_limits(kit, term_list(kit_store(kit), count, items));
}

const ckit_term *ckit_list(ckit *kit, size_t count, const ckit_term *const *items)
{
    RETURN_TERM(kit, list(kit, count, items));
}

static const ckit_term *compound(ckit *kit, const char *text, size_t count,
                                 const ckit_term *const *args)
{
    const ckit_term *name =
        require_parts(kit, count, args) ? require_text(kit, text, "a compound's name") : NULL;

    if (!name || count == 0)
        return name;
    return within_limits(kit, term_build(kit_store(kit), CKIT_COMPOUND, name, count, args));
}

const ckit_term *ckit_compound(ckit *kit, const char *name, size_t count,
                               const ckit_term *const *args)
{
    RETURN_TERM(kit, compound(kit, name, count, args));
}

void ckit_release(ckit *kit, const ckit_term *term)
{
    if (!kit_store(kit)->exhausted) /* then counts may be wrong, and all is freed at once */
        term_release(kit_store(kit), term);
}

static const char *text_of(struct store *store, const ckit_term *term)
{
    char line[256];
    size_t length = ckit_format(term, line, sizeof line);

    if (length < sizeof line)
        return term_text(term_bytes(store, line, length));

    char *text = store_take(store, length + 1);
    ckit_format(term, text, length + 1);
    const ckit_term *string = term_bytes(store, text, length);
    store_give(store, text, length + 1);
    return term_text(string);
}

const char *ckit_text(ckit *kit, const ckit_term *term)
{
    RETURN_GUARDED(kit, MAKES_TERMS, const char *, term ? text_of(kit_store(kit), term) : "", "");
}

static const ckit_term *find_bindings(ckit *kit, const ckit_term *pattern, const ckit_term *term)
{
    struct bindings bindings = {0};

    if (!require_term(kit, pattern, "a pattern") || !require_term(kit, term, "a term"))
        return NULL;
    if (!bind_variables(&bindings, pattern)) {
        FAIL(kit, CKIT_LIMIT, "a pattern can have at most %d variables", CKIT_MAX_VARIABLES);
        return NULL;
    }
    bindings.count = 0;
    return match(&bindings, pattern, term) ? bindings_as_list(kit_store(kit), &bindings) : NULL;
}

const ckit_term *ckit_match(ckit *kit, const ckit_term *pattern, const ckit_term *term)
{
    /* No match is no failure. */
    RETURN_GUARDED(kit, MAKES_TERMS, const ckit_term *, find_bindings(kit, pattern, term), NULL);
}

static const ckit_term *fill_in(ckit *kit, const ckit_term *pattern, const ckit_term *list)
{
    struct bindings bindings;

    if (!require_term(kit, pattern, "a pattern") ||
        (!list && !require_term(kit, list, "a list of bindings")))
        return NULL;
    bindings_from_list(&bindings, list);
    for (uint32_t i = 0; i < bindings.count; i++)
        if (!require_part(kit, bindings.values[i]))
            return NULL;
    return within_limits(
        kit, term_borrow(kit_store(kit), condition_substitute(kit_store(kit), pattern, &bindings)));
}

const ckit_term *ckit_substitute(ckit *kit, const ckit_term *pattern, const ckit_term *bindings)
{
    RETURN_TERM(kit, fill_in(kit, pattern, bindings));
}
