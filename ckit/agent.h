/* What the kit itself does with agents, from within a step. */
#ifndef CKIT_PRIVATE_AGENT_H
#define CKIT_PRIVATE_AGENT_H

#include "state.h"

/* As ckit_agent_destroy(). */
void agent_retire(ckit_agent *agent);
/* Joins the group on `host`, with no search for a cycle if the agent has no members. Completes with
 * NOTICE_JOINED, unless the agent is in that group already or there is known to be none. */
void agent_join_briskly(ckit_agent *agent, const ckit_term *group, const ckit_term *host,
                        ckit_id request);

#endif
