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

struct list_node {
    struct list_node *previous, *next;
};

struct list {
    struct list_node *first, *last;
};

/* `node` must be in this list or in none. */
static inline bool list_holds(const struct list *list, const struct list_node *node)
{
    return node->previous || list->first == node;
}

/* Does nothing if the node is in the list already. */
static inline void list_add(struct list *list, struct list_node *node)
{
    if (list_holds(list, node))
        return;
    node->previous = list->last;
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
}

/* Does nothing if the node is not in the list. */
static inline void list_remove(struct list *list, struct list_node *node)
{
    if (!list_holds(list, node))
        return;
    *(list->first == node ? &list->first : &node->previous->next) = node->next;
    *(node->next ? &node->next->previous : &list->last) = node->previous;
    *node = (struct list_node){0};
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
