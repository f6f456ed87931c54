/* Other agents' subscriptions to a hook. A superior gets partial results. A member that looks up
 * gets merged values. Each first gets the whole state, and then the changes. */
#ifndef KNOWLEDGE_SUBSCRIBER_H
#define KNOWLEDGE_SUBSCRIBER_H

#include "knowledge/hook.h"

/* What one step changed in a hook. */
struct news {
    entry_array upward, merged;
    bool missing;
};

typedef ARRAY(struct link *) link_array;

void subscriber_add(struct hook *hook, struct link *link, const struct message *request);
void subscriber_remove(struct link *link, uint64_t id);
void subscribers_detach(struct link *link);

/* Adds the news to each subscriber's UPDATE, and lists in `updated` the links that have one. */
void subscribers_inform(struct hook *hook, const struct news *news, link_array *updated);
/* Sends those, and frees the list. */
void subscribers_flush(struct arbitrator *arbitrator, link_array *updated);

#endif
