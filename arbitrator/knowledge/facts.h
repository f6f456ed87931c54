/* An agent's own facts, by key and by the source that holds each. */
#ifndef KNOWLEDGE_FACTS_H
#define KNOWLEDGE_FACTS_H

#include "step/role.h"

struct fact {
    struct tree_node node;
    const ckit_term *key, *value;
    uint64_t source;
    int64_t stamp;
    struct expiry *expiry;
};

/* Orders a key or a pattern among facts, as term_order_prefix() does. */
int fact_pattern_order(const void *pattern, const struct tree_node *node);

/* A step is facts_begin_step(), any changes, then hooks_settle(). */
void facts_begin_step(struct arbitrator *arbitrator);
/* With a `ttl` of 0 the fact stays. */
void facts_tell(struct role *role, const ckit_term *key, const ckit_term *value, ckit_time ttl);
void facts_forget(struct role *role, const ckit_term *pattern);
void facts_withdraw(struct role *role);
/* The role's own value, or NULL. */
const ckit_term *facts_recall(const struct role *role, const ckit_term *key);

/* Makes a fact of the kit's own true or absent, with no event. */
void facts_mark(struct arbitrator *arbitrator, uint64_t source, const ckit_term *key, bool held);

#endif
