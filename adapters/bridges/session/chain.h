/* A doubly linked list, whose link is the first member of each item. */
#ifndef SESSION_CHAIN_H
#define SESSION_CHAIN_H

typedef struct chain_link {
    struct chain_link *previous, *next;
} chain_link;

/* Its zero value is empty. */
typedef struct chain {
    chain_link *first, *last;
} chain;

/* The loop's body must not remove `item`, unless it then leaves the loop. */
#define CHAIN_EACH(type, item, list) \
    for (type *item = (type *)(list)->first; item; item = (type *)item->link.next) /* NOLINT */

static inline void chain_append(chain *list, chain_link *added)
{
    *added = (chain_link){.previous = list->last};
    *(list->last ? &list->last->next : &list->first) = added;
    list->last = added;
}

static inline void chain_remove(chain *list, chain_link *removed)
{
    *(removed == list->first ? &list->first : &removed->previous->next) = removed->next;
    *(removed == list->last ? &list->last : &removed->next->previous) = removed->previous;
}

#endif
