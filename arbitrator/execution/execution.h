/* Execution, as the rest of the arbitrator sees it. */
#ifndef EXECUTION_EXECUTION_H
#define EXECUTION_EXECUTION_H

#include "step/arbitrator.h"

void execution_receive(struct link *link, const struct message *message);
void execution_settle(struct arbitrator *arbitrator);

/* A link has become active. */
void execution_attach(struct link *link);
/* No work is placed until this constituent's next OFFERS has come, or the agent's patience ends. */
void execution_expect_offers(struct link *link);
/* The peer can take no work for now, and is not waited for. */
void execution_withdraw(struct link *link);
/* A link is no longer active: its offers go, and the work that came by it stops, with `reason`. */
void execution_detach(struct link *link, const char *reason);
/* A link is about to close. What is still under way on it crossed that, and was never taken. */
void execution_close(struct link *link);

/* The agent is retiring: all its work stops. When that is done, execution_free() frees the rest. */
void execution_dissolve(struct arbitrator *arbitrator);
void execution_free(struct arbitrator *arbitrator);

/* The link by which the agent got work that `origin` wants, or NULL. */
struct link *execution_link_to_origin(const struct arbitrator *arbitrator, const ckit_term *origin);

#endif
