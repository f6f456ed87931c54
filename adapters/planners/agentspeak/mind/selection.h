/* Shows events, plans, intentions and messages to the user's selectors. */
#ifndef AGENTSPEAK_SELECTION_H
#define AGENTSPEAK_SELECTION_H

#include "mind/intention.h"

typedef ckit_agentspeak_item (*item_maker)(struct mind *mind, struct ring *link);

ckit_agentspeak_item item_for(struct mind *mind, const char *kind, term *content, const char *name);
ckit_agentspeak_item item_for_plan(struct mind *mind, term *label, term *trigger);
ckit_agentspeak_item item_for_event(struct mind *mind, struct ring *link);
ckit_agentspeak_item item_for_intention(struct mind *mind, struct ring *link);

/* The index that the selector chooses. */
size_t select_item(struct mind *mind, ckit_agentspeak_select_fn selector,
                   const ckit_agentspeak_item *items, size_t count);
/* The link that it chooses from a queue that is not empty; the first if it is NULL. */
struct ring *select_from(struct mind *mind, ckit_agentspeak_select_fn selector, struct ring *queue,
                         item_maker make_item);

#endif
