/* Making, counting and reading terms. */
#include "terms/term.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "terms/lexicon.h"
#include "terms/order.h"

enum { FIRST_NAME_BUCKETS = 256 };

static size_t size_of(ckit_kind kind, size_t count)
{
    return sizeof(ckit_term) + (kind == CKIT_STRING ? sizeof(struct string_tail) + count + 1
                                                    : count * sizeof(ckit_term *));
}

STORE_INLINE ckit_term *make(struct store *store, ckit_kind kind, size_t count)
{
    ckit_term *term = store_take(store, size_of(kind, count));

    term->kind = kind;
    term->count = (uint32_t)count;
    term->ground = kind != CKIT_VARIABLE && kind != CKIT_OPERATOR;
    term_borrow(store, term);
    return term;
}

const ckit_term *term_bool(struct store *store, bool value)
{
    ckit_term *term = make(store, CKIT_BOOL, 0);
    term->truth = value;
    return term;
}

const ckit_term *term_int(struct store *store, int64_t value)
{
    ckit_term *term = make(store, CKIT_INT, 0);
    term->whole = value;
    return term;
}

const ckit_term *term_float(struct store *store, double value)
{
    ckit_term *term = make(store, CKIT_FLOAT, 0);
    term->real = value == 0 ? 0 : value; /* one zero, so that equal terms print alike */
    return term;
}

const ckit_term *term_variable(struct store *store, const ckit_term *name)
{
    ckit_term *term = make(store, CKIT_VARIABLE, 0);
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
    ckit_term *term = make(store, kind, count);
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

/* ---- The table of names ---- */

static uint64_t mix(uint64_t bits)
{
    bits *= UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 32;
}

static uint32_t hash_text(const char *text, size_t length)
{
    uint64_t hash = length, word;

    for (; length >= sizeof word; text += sizeof word, length -= sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = mix(hash ^ word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*text++;
    return (uint32_t)mix(mix(hash ^ word));
}

static ckit_term **bucket_of(const struct store *store, uint32_t hash)
{
    return &store->names.items[hash & (store->names.capacity - 1)];
}

static void file_name(struct store *store, ckit_term *name)
{
    name->next_name = *bucket_of(store, name->hash);
    *bucket_of(store, name->hash) = name;
}

static void grow_names(struct store *store)
{
    ckit_term **old = store->names.items;
    uint32_t old_buckets = store->names.capacity;
    uint32_t buckets = old_buckets ? 2 * old_buckets : FIRST_NAME_BUCKETS;

    store->names.items = store_take(store, buckets * sizeof *old);
    store->names.capacity = buckets;
    for (uint32_t i = 0; i < old_buckets; i++)
        for (ckit_term *name = old[i], *next; name; name = next) {
            next = name->next_name;
            file_name(store, name);
        }
    store_give(store, old, old_buckets * sizeof *old);
}

static const ckit_term *find_name(const struct store *store, const char *text, size_t length,
                                  uint32_t hash)
{
    const ckit_term *name = store->names.count ? *bucket_of(store, hash) : NULL;

    while (name && (name->hash != hash || name->count != length ||
                    memcmp(term_text(name), text, length) != 0))
        name = name->next_name;
    return name;
}

const ckit_term *term_find_string(const struct store *store, const char *text)
{
    size_t length = strlen(text);
    return find_name(store, text, length, hash_text(text, length));
}

const ckit_term *term_bytes(struct store *store, const char *text, size_t length)
{
    uint32_t hash = hash_text(text, length);
    const ckit_term *known = find_name(store, text, length, hash);

    if (known)
        return term_borrow(store, known);
    if (store->names.count == store->names.capacity)
        grow_names(store);

    ckit_term *name = make(store, CKIT_STRING, length);
    memcpy((char *)term_text(name), text, length);
    name->hash = hash;
    file_name(store, name);
    store->names.count++;
    return name;
}

const ckit_term *term_string(struct store *store, const char *text)
{
    return term_bytes(store, text, strlen(text));
}

bool term_is_text(const ckit_term *string)
{
    if (!string->is_text)
        ((ckit_term *)string)->is_text = valid_length(term_text(string)) == string->count;
    return string->is_text;
}

static void drop_name(struct store *store, const ckit_term *name)
{
    ckit_term **place = bucket_of(store, name->hash);

    while (*place != name)
        place = &(*place)->next_name;
    *place = name->next_name;
    store->names.count--;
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
        drop_name(store, term);
    else if (has_name(term))
        term_release(store, term->name);
    for (uint32_t i = 0; i < term_arity(term); i++)
        term_release(store, term->args[i]);
    store_give(store, (ckit_term *)term, size_of(term->kind, term->count));
}

void term_sweep_to(struct store *store, uint32_t mark)
{
    while (store->temporaries.count > mark)
        term_release(store, store->temporaries.items[--store->temporaries.count]);
}

void terms_extend(struct store *store, term_array *array, const ckit_term *list)
{
    for (uint32_t i = 0; list && i < list->count; i++)
        terms_push(store, array, list->args[i]);
}

static int compare_items(const void *a, const void *b)
{
    return term_compare(*(const ckit_term *const *)a, *(const ckit_term *const *)b);
}

const ckit_term *terms_as_set(struct store *store, term_array *array)
{
    uint32_t distinct = 0;

    if (array->count > 1)
        qsort(array->items, array->count, sizeof *array->items, compare_items);
    for (uint32_t i = 0; i < array->count; i++)
        if (distinct > 0 && term_compare(array->items[distinct - 1], array->items[i]) == 0)
            term_release(store, array->items[i]);
        else
            array->items[distinct++] = array->items[i];
    array->count = distinct;
    return term_list(store, distinct, array->items);
}

const ckit_term *terms_union(struct store *store, const term_array *sets)
{
    term_array items = {0};

    if (sets->count == 1)
        return term_borrow(store, sets->items[0]);
    for (uint32_t i = 0; i < sets->count; i++)
        terms_extend(store, &items, sets->items[i]);

    const ckit_term *all = terms_as_set(store, &items);
    terms_free(store, &items);
    return all;
}

void terms_free(struct store *store, term_array *array)
{
    for (uint32_t i = 0; i < array->count; i++)
        term_release(store, array->items[i]);
    ARRAY_FREE(store, array);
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
