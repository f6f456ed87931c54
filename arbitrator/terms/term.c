/* Making, counting and reading terms. */
#include "terms/term.h"

#include "base/error.h"
#include "terms/make.h"

const ckit_term *term_bool(struct store *store, bool value)
{
    ckit_term *term = term_make(store, CKIT_BOOL, 0);
    term->truth = value;
    return term;
}

const ckit_term *term_int(struct store *store, int64_t value)
{
    ckit_term *term = term_make(store, CKIT_INT, 0);
    term->whole = value;
    return term;
}

const ckit_term *term_float(struct store *store, double value)
{
    ckit_term *term = term_make(store, CKIT_FLOAT, 0);
    term->real = value == 0 ? 0 : value; /* one zero, so that equal terms print alike */
    return term;
}

const ckit_term *term_variable(struct store *store, const ckit_term *name)
{
    ckit_term *term = term_make(store, CKIT_VARIABLE, 0);
    term->name = term_keep(name);
    return term;
}

static uint32_t parts_of(const ckit_term *term)
{
    return term->kind == CKIT_STRING ? 0 : term->parts;
}

const ckit_term *term_build(struct store *store, ckit_kind kind, const ckit_term *name,
                            size_t count, const ckit_term *const *args)
{
    ckit_term *term = term_make(store, kind, count);
    uint64_t parts = count;
    unsigned deepest = 0;

    term->name = term_keep(name);
    for (size_t i = 0; i < count; i++) {
        term->args[i] = term_keep(args[i]);
        term->ground &= args[i]->ground;
        parts += parts_of(args[i]);
        if (args[i]->depth > deepest)
            deepest = args[i]->depth;
    }
    term->depth = deepest < UINT8_MAX ? deepest + 1 : UINT8_MAX;
    term->parts = parts < UINT32_MAX ? (uint32_t)parts : UINT32_MAX;
    return term;
}

const ckit_term *term_list(struct store *store, size_t count, const ckit_term *const *items)
{
    return term_build(store, CKIT_LIST, NULL, count, items);
}

const ckit_term *term_map(struct store *store, const ckit_term *term,
                          const ckit_term *(*map)(struct store *, const ckit_term *, const void *),
                          const void *context)
{
    term_array args = {0};
    bool changed = false;

    for (uint32_t i = 0; i < term_arity(term); i++) {
        const ckit_term *mapped = map(store, term->args[i], context);
        *ARRAY_PUSH(store, &args) = mapped;
        changed |= mapped != term->args[i];
    }
    if (changed)
        term = term_build(store, term->kind, term->name, args.count, args.items);
    ARRAY_FREE(store, &args);
    return term;
}

/* ---- Counting ---- */

static bool has_name(const ckit_term *term)
{
    return term->kind == CKIT_COMPOUND || term->kind == CKIT_VARIABLE ||
           term->kind == CKIT_OPERATOR;
}

void term_free(struct store *store, const ckit_term *term)
{
    if (term->kind == CKIT_STRING)
        names_drop(store, term);
    else if (has_name(term))
        term_release(store, term->name);
    for (uint32_t i = 0; i < term_arity(term); i++)
        term_release(store, term->args[i]);
    store_give(store, (ckit_term *)term, term_size(term->kind, term->count));
}

void term_sweep_to(struct store *store, uint32_t mark)
{
    while (store->temporaries.count > mark)
        term_release(store, store->temporaries.items[--store->temporaries.count]);
}

/* ---- Reading ---- */

const ckit_term *ckit_keep(const ckit_term *term)
{
    return term_keep(term);
}

ckit_kind ckit_kind_of(const ckit_term *term)
{
    return term->kind;
}

const char *ckit_name(const ckit_term *term)
{
    return term->kind == CKIT_STRING || has_name(term) ? term_text(term_name(term)) : NULL;
}

size_t ckit_arity(const ckit_term *term)
{
    return term_arity(term);
}

const ckit_term *ckit_arg(const ckit_term *term, size_t index)
{
    return index < term_arity(term) ? term->args[index] : NULL;
}

bool ckit_as_bool(const ckit_term *term)
{
    return term->kind != CKIT_BOOL || term->truth;
}

int64_t ckit_as_int(const ckit_term *term)
{
    return term->kind == CKIT_INT ? term->whole : 0;
}

double ckit_as_float(const ckit_term *term)
{
    return term->kind == CKIT_FLOAT ? term->real : (double)ckit_as_int(term);
}

bool ckit_is_ground(const ckit_term *term)
{
    return term->ground;
}

bool term_check_size(const ckit_term *term, const char *what, ckit_error *error)
{
    if (term->kind != CKIT_OPERATOR && term->depth > CKIT_MAX_TERM_DEPTH)
        return error_set(error, CKIT_LIMIT, "%s can be nested at most %d deep", what,
                         CKIT_MAX_TERM_DEPTH);
    if (term->kind != CKIT_STRING && term->parts > CKIT_MAX_TERM_PARTS)
        return error_set(error, CKIT_LIMIT, "%s can have at most %d parts", what,
                         CKIT_MAX_TERM_PARTS);
    return true;
}
