/* A mind as a role of an agent. */
#ifndef AGENTSPEAK_ROLE_H
#define AGENTSPEAK_ROLE_H

#include "mind/mind.h"

/* Its context is the mind, which `destroy` frees. */
extern const ckit_role_table mind_role_table;

/* Gives the mind its role, and makes its offers: through `part`, unless that is NULL. */
ckit_status role_attach(struct mind *mind, ckit_role *role, ckit_part *part);

#endif
