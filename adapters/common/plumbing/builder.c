/* Making lists and compounds. */
#include "builder.h"

#include "array.h"

#include <stdlib.h>

void builder_add(builder *list, const ckit_term *term)
{
    if (term && MAKE_ROOM(list->items, list->capacity, list->count + 1))
        list->items[list->count++] = term;
    else
        list->failed = true;
}

void builder_add_all(builder *list, const ckit_term *terms)
{
    list->failed |= !terms;
    for (size_t i = 0; terms && i < ckit_arity(terms); i++)
        builder_add(list, ckit_arg(terms, i));
}

const ckit_term *builder_finish(builder *list, ckit *kit, const char *name)
{
    const ckit_term *made = NULL;
    if (!list->failed)
        made = name ? ckit_compound(kit, name, list->count, list->items)
                    : ckit_list(kit, list->count, list->items);
    free(list->items);
    *list = (builder){0};
    return made;
}
