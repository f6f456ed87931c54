/* The table of names: a chained hash table that holds each string once. */
#include "terms/lexicon.h"
#include "terms/make.h"

enum { FIRST_NAME_BUCKETS = 256 };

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

    ckit_term *name = term_make(store, CKIT_STRING, length);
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

void names_drop(struct store *store, const ckit_term *name)
{
    ckit_term **place = bucket_of(store, name->hash);

    while (*place != name)
        place = &(*place)->next_name;
    *place = name->next_name;
    store->names.count--;
}
