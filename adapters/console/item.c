/* The person's open watches, actions, instructions and requests for a price. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

struct item *item_add(struct console *console, enum item_kind kind, ckit_id id, const char *text)
{
    size_t size = strlen(text) + 1;
    struct item *item = malloc(sizeof *item + size), **end = &console->items;

    if (!item) {
        fail(console, "out of memory");
        return NULL;
    }
    *item = (struct item){.number = ++console->last_number, .id = id, .kind = kind};
    memcpy(item->text, text, size);
    while (*end)
        end = &(*end)->next;
    return *end = item;
}

struct item *item_numbered(const struct console *console, unsigned long number)
{
    struct item *item = console->items;
    while (item && item->number != number)
        item = item->next;
    return item;
}

struct item *item_with_id(const struct console *console, unsigned kinds, ckit_id id)
{
    struct item *item = console->items;
    while (item && !(item->id == id && item->kind & kinds))
        item = item->next;
    return item;
}

void item_remove(struct console *console, struct item *item)
{
    struct item **link = &console->items;
    while (*link != item)
        link = &(*link)->next;
    if (item)
        *link = item->next;
    free(item);
}
