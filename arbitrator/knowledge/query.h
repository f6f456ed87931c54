/* Queries: scatter to the members, or pass up towards `via`; gather and merge; answer everybody who
 * has asked the same in the meantime. */
#ifndef KNOWLEDGE_QUERY_H
#define KNOWLEDGE_QUERY_H

#include "knowledge/ask.h"

void query_for_ask(struct arbitrator *arbitrator, const struct inquiry *inquiry,
                   const struct ask *ask);

void query_on_query(struct link *link, const struct message *message);
void query_on_answer(struct link *link, const struct message *message);
void queries_detach(struct link *link);
/* Contact has been lost; and it has been made, so the queries that waited for that are sent. */
void queries_suspend(struct link *link);
void queries_resume(struct link *link);
/* The agent's roles have started. */
void queries_review(struct arbitrator *arbitrator);

#endif
