/* Turns what is queued into items, in the kit's terms. */
#include "mind/selection.h"

#include "kit/convert.h"
#include "syntax/spelling.h"

static const ckit_term *annotations_of(struct mind *mind, const term *content)
{
    bool has_some = content->kind == TERM_LITERAL && content->annotations;
    return pattern_to_kit(mind->kit, has_some ? content->annotations : mind->heap.constants.nil);
}

ckit_agentspeak_item item_for(struct mind *mind, const char *kind, term *content, const char *name)
{
    return (ckit_agentspeak_item){.kind = kind,
                                  .content = pattern_to_kit(mind->kit, content),
                                  .annotations = annotations_of(mind, deref(content)),
                                  .name = name};
}

static ckit_agentspeak_item item_for_trigger(struct mind *mind, const term *trigger)
{
    return item_for(mind, spelling_of(trigger->kind), trigger->args[0], NULL);
}

ckit_agentspeak_item item_for_plan(struct mind *mind, term *label, term *trigger)
{
    ckit_agentspeak_item item = item_for_trigger(mind, trigger);
    item.annotations = annotations_of(mind, label);
    item.name = label->name->text;
    return item;
}

ckit_agentspeak_item item_for_event(struct mind *mind, struct ring *link)
{
    return item_for_trigger(mind, RING_ITEM(link, struct intention, in_queue)->top->trigger);
}

ckit_agentspeak_item item_for_intention(struct mind *mind, struct ring *link)
{
    const struct frame *foot = intention_root(RING_ITEM(link, struct intention, in_queue))->top;
    while (foot->below)
        foot = foot->below;
    return item_for_trigger(mind, foot->trigger);
}

size_t select_item(struct mind *mind, ckit_agentspeak_select_fn selector,
                   const ckit_agentspeak_item *items, size_t count)
{
    size_t index = count > 1 ? selector(mind->kit, items, count, mind->options.context) : 0;
    return index < count ? index : 0;
}

struct ring *select_from(struct mind *mind, ckit_agentspeak_select_fn selector, struct ring *queue,
                         item_maker make_item)
{
    struct ring *link = queue->next;
    size_t count = 0;
    if (!selector || link->next == queue)
        return link;
    for (; link != queue; link = link->next)
        count++;
    ckit_agentspeak_item *items = heap_borrow(&mind->heap, count * sizeof *items), *item = items;
    for (link = queue->next; link != queue; link = link->next)
        *item++ = make_item(mind, link);
    link = queue->next;
    for (size_t index = select_item(mind, selector, items, count); index; index--)
        link = link->next;
    return link;
}
