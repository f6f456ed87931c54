/* A role's question: answered from hooks, from an earlier answer, or by a query. */
#ifndef KNOWLEDGE_ASK_H
#define KNOWLEDGE_ASK_H

#include "knowledge/gather.h"

struct ask {
    ckit_id id;
    const ckit_term *role, *condition, *via;
    ckit_time timeout, max_age;
    bool fresh, sources;
    uint32_t flags; /* for its event */
};

/* Completes with NOTICE_ANSWER. */
void ask_start(struct arbitrator *arbitrator, const struct ask *ask);
/* The query that the ask waited for has come back. */
void ask_complete(struct arbitrator *arbitrator, const struct ask *ask,
                  const struct snapshot *snapshot, const ckit_term *missing);

#endif
