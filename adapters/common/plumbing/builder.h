/* Making lists and compounds. An item that is NULL, as after a failure, makes the whole NULL. */
#ifndef PLUMBING_BUILDER_H
#define PLUMBING_BUILDER_H

#include <ckit/term.h>

#define ITEMS(...)                                                    \
    sizeof((const ckit_term *[]){__VA_ARGS__}) / sizeof(ckit_term *), \
        ((const ckit_term *[]){__VA_ARGS__})
#define TERM(kit, name, ...) ckit_compound(kit, name, ITEMS(__VA_ARGS__))
#define LIST(kit, ...) ckit_list(kit, ITEMS(__VA_ARGS__))

/* A list or compound in the making. Zero is empty. */
typedef struct builder {
    const ckit_term **items;
    size_t count, capacity;
    bool failed;
} builder;

void builder_add(builder *list, const ckit_term *term);
void builder_add_all(builder *list, const ckit_term *terms);
/* Frees the builder, and gives a compound or, for a NULL name, a list. */
const ckit_term *builder_finish(builder *list, ckit *kit, const char *name);

#endif
