/* The model's memory and its record of a fault. */
#include "model.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void model_fail(struct checker *checker, const char *format, ...)
{
    va_list arguments;

    if (checker->fault[0])
        return;
    va_start(arguments, format);
    vsnprintf(checker->fault, sizeof checker->fault, format, arguments);
    va_end(arguments);
}

static void *require(struct checker *checker, void *block)
{
    if (!block)
        model_fail(checker, "the checker ran out of memory");
    return block;
}

bool model_add(struct checker *checker, struct model_set *set, void *item)
{
    if (set->count == set->capacity) {
        size_t capacity = set->capacity ? 2 * set->capacity : 4;
        void **items = require(checker, realloc(set->items, capacity * sizeof *items));

        if (!items)
            return false;
        set->items = items;
        set->capacity = capacity;
    }
    set->items[set->count++] = item;
    return true;
}

void *model_new(struct checker *checker, struct model_set *owner, size_t size)
{
    void *item = require(checker, calloc(1, size));

    if (item && model_add(checker, owner, item))
        return item;
    free(item);
    return NULL;
}

char *model_copy(struct checker *checker, const char *text)
{
    return text ? require(checker, strdup(text)) : NULL;
}

bool model_has(const struct model_set *set, const void *item)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i] == item)
            return true;
    return false;
}

void model_remove(struct model_set *set, const void *item)
{
    for (size_t i = set->count; i-- > 0;) {
        if (set->items[i] == item) {
            set->items[i] = set->items[--set->count];
            return;
        }
    }
}

void model_free_all(struct model_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        free(set->items[i]);
    free(set->items);
    *set = (struct model_set){0};
}
