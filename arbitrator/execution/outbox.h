/* Execution's messages wait here until the end of the step. So they follow the step's facts, and
 * changed offers can ride on a reply that is going up anyway. */
#ifndef EXECUTION_OUTBOX_H
#define EXECUTION_OUTBOX_H

#include "step/arbitrator.h"

/* Returns the message, for the caller to fill in. */
struct message *outbox_stage(struct link *link, enum message_kind kind, uint64_t id);
/* The peer was refused, and gets a WAKE when next something changes here. */
void outbox_owe_wake(struct link *link);
/* Sends the wakes that are owed to members: a superior's circumstances have changed. */
void outbox_wake_members(struct arbitrator *arbitrator);
void outbox_flush(struct arbitrator *arbitrator);

#endif
