/* What the kit itself does with agents, from within a step. */
#ifndef CKIT_PRIVATE_AGENT_H
#define CKIT_PRIVATE_AGENT_H

#include "state.h"

/* As ckit_agent_destroy(). */
void agent_retire(ckit_agent *agent);
/* Joins the group that is, or is about to be, on `host`. Completes with NOTICE_JOINED. */
void agent_join(ckit_agent *agent, const ckit_term *group, const ckit_term *host, ckit_id request);

#endif
