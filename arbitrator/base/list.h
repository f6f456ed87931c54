/* An intrusive doubly linked list. Zeroed memory is an empty list, or a node that is in none. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

static inline void *owner_at(const void *member, size_t offset)
{
    return member ? (char *)member - offset : NULL;
}

/* The `type` whose `member` is at `pointer`, or NULL for NULL. */
#define OWNER(pointer, type, member) ((type *)owner_at(pointer, offsetof(type, member)))

/* The first node's `previous` is the last, so that a list is one pointer. */
struct list_node {
    struct list_node *previous, *next;
};

struct list {
    struct list_node *first;
};

/* `node` must be in this list or in none. */
static inline bool list_holds(const struct list *list, const struct list_node *node)
{
    return list->first && node->previous;
}

/* Does nothing if the node is in the list already. */
static inline void list_add(struct list *list, struct list_node *node)
{
    struct list_node *first = list->first;

    if (!first) {
        list->first = node->previous = node;
    } else if (!node->previous) {
        node->previous = first->previous;
        first->previous = node->previous->next = node;
    }
}

/* `node` must be in no list. */
static inline void list_add_first(struct list *list, struct list_node *node)
{
    node->next = list->first;
    node->previous = node->next ? node->next->previous : node;
    if (node->next)
        node->next->previous = node;
    list->first = node;
}

/* Does nothing if the node is not in the list. */
static inline void list_remove(struct list *list, struct list_node *node)
{
    if (!list_holds(list, node))
        return;
    (node->next ? node->next : list->first)->previous = node->previous;
    *(list->first == node ? &list->first : &node->previous->next) = node->next;
    *node = (struct list_node){0};
}

static inline struct list_node *list_last(const struct list *list)
{
    return list->first ? list->first->previous : NULL;
}

static inline struct list_node *list_pop(struct list *list)
{
    struct list_node *node = list->first;
    if (node)
        list_remove(list, node);
    return node;
}

#define LIST_FIRST(list, type, member) OWNER((list)->first, type, member)
#define LIST_POP(list, type, member) OWNER(list_pop(list), type, member)

/* The body may remove `item`, and no other. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define LIST_EACH(item, list, type, member)                                \
    for (type *item = LIST_FIRST(list, type, member), *item##_next = NULL; \
         item && (item##_next = OWNER(item->member.next, type, member), true); item = item##_next)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
