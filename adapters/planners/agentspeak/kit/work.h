/* The Execution interface: an action is work for others, and an instruction is a goal. */
#ifndef AGENTSPEAK_WORK_H
#define AGENTSPEAK_WORK_H

#include "mind/intention.h"

/* The intention waits for the report. */
void work_act(struct intention *intention, term *action);

void work_instruct(ckit_role *role, const ckit_instruction *instruction, void *context);
void work_cancel(ckit_role *role, ckit_id instruction, void *context);

/* The kit's form of a term. It raises if there is none. */
const ckit_term *require_kit_term(struct mind *mind, term *given);

#endif
