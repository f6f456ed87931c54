/* Sets, queues and maps. Each is a list that is changed in place, which backtracking does not undo.
 * A map's items are pairs [Key, Value]. All but a plain queue are kept sorted. */
#include "actions/action.h"

#include "terms/order.h"

#include <string.h>

static const char *kind_of(const struct call *call)
{
    return call->name[1] == 's' ? "set" : call->name[1] == 'q' ? "queue" : "map";
}

/* It is not sealed: what it holds is ground, so no walk need enter it. An annotation marks a queue
 * that is kept in order of priority. */
static term *collection(const struct call *call, term *items, term *by_priority)
{
    term *made = term_create(call->heap, TERM_COLLECTION, 1);
    made->name = atom_term(call->heap, kind_of(call))->name;
    made->args[0] = items;
    made->annotations = by_priority;
    return made;
}

static term *call_collection(const struct call *call)
{
    term *given = call->args[0];
    if (given->kind != TERM_COLLECTION || strcmp(given->name->text, kind_of(call)) != 0)
        call_reject(call, 0, "one that was made with its `create`");
    return given;
}

static term *create(const struct call *call)
{
    term *by_priority =
        call->count == 2 ? list_prepend(call->heap, atom_term(call->heap, "priority"), NULL) : NULL;
    return call_gives(call, 0, collection(call, call->heap->constants.nil, by_priority));
}

static term *copy(const struct call *call)
{
    const term *original = call_collection(call);
    return call_gives(call, 1, collection(call, original->args[0], original->annotations));
}

static term *clear(const struct call *call)
{
    call_collection(call)->args[0] = call->heap->constants.nil;
    return call_truth(call, true);
}

static term *to_list(const struct call *call)
{
    return call_gives(call, 1, call_collection(call)->args[0]);
}

/* Puts `item`, unless it is NULL, at the place of `key`. Returns what it displaces there. */
static term *place(const struct call *call, term *holder, term *key, term *item)
{
    struct heap *heap = call->heap;
    bool is_map = holder->name->text[0] == 'm', is_queue = holder->name->text[0] == 'q';
    size_t base = heap->scratch.count;
    term *rest = holder->args[0], *displaced = NULL;
    if (item && item->contents & HAS_VARIABLE)
        call_reject(call, call->count - 1, "ground");
    for (; rest->kind == TERM_LIST && !displaced; rest = rest->args[1]) {
        term *here = rest->args[0];
        int order = compare_terms(heap, is_map ? here->args[0] : here, key);
        if (order > 0 && (!is_queue || holder->annotations))
            break;
        if (order == 0 && !is_queue)
            displaced = here;
        else
            scratch_push(heap, here);
    }
    if (item)
        scratch_push(heap, item);
    holder->args[0] = chain_from_scratch(heap, base, TERM_LIST, rest);
    return displaced;
}

static term *add(const struct call *call)
{
    place(call, call_collection(call), call->args[1], call->args[1]);
    return call_truth(call, true);
}

/* Given a variable, it makes the collection. */
static term *add_all(const struct call *call)
{
    term *holder = call->args[0]->kind == TERM_VARIABLE
                       ? collection(call, call->heap->constants.nil, NULL)
                       : call_collection(call);
    for (term *items = call_list(call, 1), *item; (item = list_next(&items));)
        place(call, holder, item, item);
    return call_gives(call, 0, holder);
}

static term *set_remove(const struct call *call)
{
    place(call, call_collection(call), call->args[1], NULL);
    return call_truth(call, true);
}

static term *set_change(const struct call *call)
{
    term *set = call_collection(call);
    if (call->args[1]->contents & HAS_VARIABLE)
        call_reject(call, 1, "ground");
    set->args[0] =
        set_combine(call->heap, call->name + strlen(".set."), set->args[0], call_list(call, 1));
    return call_truth(call, true);
}

static term *queue_head(const struct call *call)
{
    term *items = call_collection(call)->args[0], *head = list_next(&items);
    return head ? call_gives(call, 1, head) : call_truth(call, false);
}

static term *queue_remove(const struct call *call)
{
    term *head = list_next(&call_collection(call)->args[0]);
    return head ? call_gives(call, 1, head) : call_truth(call, false);
}

static term *pair(struct heap *heap, term *key, term *value)
{
    return list_prepend(heap, key, list_prepend(heap, value, NULL));
}

static term *map_put(const struct call *call)
{
    place(call, call_collection(call), call->args[1],
          pair(call->heap, call->args[1], call->args[2]));
    return call_truth(call, true);
}

static term *map_remove(const struct call *call)
{
    term *removed = place(call, call_collection(call), call->args[1], NULL);
    return removed ? call_gives(call, 2, removed->args[1]->args[0]) : call_truth(call, false);
}

static term *map_find(const struct call *call, term *key, term *value)
{
    return MAKE(call->heap, TERM_AMONG, pair(call->heap, key, value),
                call_collection(call)->args[0]);
}

/* A fourth argument is the value of a key that is absent. */
static term *map_get(const struct call *call)
{
    struct heap *heap = call->heap;
    term *found = map_find(call, call->args[1], call->args[2]);
    if (call->count == 3)
        return found;
    term *absent = MAKE(heap, TERM_NOT, map_find(call, call->args[1], variable_term(heap, NULL)));
    term *otherwise = MAKE(heap, TERM_UNIFY, call->args[2], call->args[3]);
    return MAKE(heap, TERM_OR, found, MAKE(heap, TERM_AND, absent, otherwise));
}

static term *map_key(const struct call *call)
{
    return map_find(call, call->args[1], variable_term(call->heap, NULL));
}

static term *map_value(const struct call *call)
{
    return map_find(call, variable_term(call->heap, NULL), call->args[1]);
}

const struct action collection_actions[] = {
    {".map.clear", 1, 1, .run = clear},
    {".map.copy", 2, 2, .run = copy},
    {".map.create", 1, 1, .run = create},
    {".map.get", 3, 4, .run = map_get},
    {".map.key", 2, 2, .run = map_key},
    {".map.put", 3, 3, .run = map_put},
    {".map.remove", 3, 3, .run = map_remove},
    {".map.value", 2, 2, .run = map_value},
    {".queue.add", 2, 2, .run = add},
    {".queue.add_all", 2, 2, .run = add_all},
    {".queue.clear", 1, 1, .run = clear},
    {".queue.copy", 2, 2, .run = copy},
    {".queue.create", 1, 2, .run = create},
    {".queue.head", 2, 2, .run = queue_head},
    {".queue.remove", 2, 2, .run = queue_remove},
    {".queue.to_list", 2, 2, .run = to_list},
    {".set.add", 2, 2, .run = add},
    {".set.add_all", 2, 2, .run = add_all},
    {".set.clear", 1, 1, .run = clear},
    {".set.copy", 2, 2, .run = copy},
    {".set.create", 1, 1, .run = create},
    {".set.difference", 2, 2, .run = set_change},
    {".set.intersection", 2, 2, .run = set_change},
    {".set.remove", 2, 2, .run = set_remove},
    {".set.to_list", 2, 2, .run = to_list},
    {".set.union", 2, 2, .run = set_change},
    {0},
};
