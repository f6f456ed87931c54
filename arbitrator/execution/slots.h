/* A role as a constituent: its offers, and the slots in which it holds instructions. It speaks the
 * same messages as a member, on a link within the agent. */
#ifndef EXECUTION_SLOTS_H
#define EXECUTION_SLOTS_H

#include "step/role.h"

struct ability {
    struct tree_node node;
    const ckit_term *pattern;
    ckit_pricing pricing;
    double price;
    ckit_time stop_limit;
    bool together;
};

void slots_offer(struct role *role, const struct ability *ability);

/* These take the role's `slots`, which may be NULL, and return false if there is no such offer or
 * instruction. */
bool slots_withdraw(struct slots *slots, const ckit_term *pattern);
bool slots_quote(struct slots *slots, ckit_id id, bool priced, double price);
bool slots_progress(struct slots *slots, ckit_id id, const ckit_term *value);
bool slots_finish(struct slots *slots, ckit_id id, struct ending ending);
/* Whether the role has begun the instruction, and it has not been reported. */
bool slots_is_doing(const struct slots *slots, ckit_id id);
/* Of an instruction that the role is doing or pricing; otherwise NULL. */
const struct charge *slots_charge(const struct slots *slots, ckit_id id);
bool slots_keeps_together(const struct slots *slots, ckit_id id);

/* The role's `kill` did not end the instruction. */
void slots_give_up(struct slots *slots, ckit_id id);
/* Reports what the role holds as lost, closes its link, and frees `slots`. */
void slots_close(struct slots *slots);

void slots_receive(struct slots *slots, const struct message *message);
void slots_unsettle(struct slots *slots);
void slots_settle_all(struct arbitrator *arbitrator);

#endif
