/* The directory: every agent that the kit knows by name, and its host.
 *
 * An agent elsewhere is on another host, or on one that has crashed. It has no arbitrator here,
 * only that struct's `context`, `name` and `host`. A visitor is one that is known only because it
 * has sent a letter, so that it can be answered. */
#ifndef CKIT_DIRECTORY_H
#define CKIT_DIRECTORY_H

#include "state.h"

static inline bool agent_is_here(const ckit_agent *agent)
{
    return agent->presence == AGENT_HERE;
}

/* Each gives NULL if there is no such agent: anywhere, here, or here and on that host. */
ckit_agent *directory_find(const ckit_term *name);
ckit_agent *directory_find_here(const ckit_term *name);
ckit_agent *directory_find_on(const ckit_term *name, const ckit_term *host);

/* These two take the place of any agent of that name that is not here. `host` may be NULL for the
 * first, and the agent then has one of its own. */
ckit_agent *directory_add_here(ckit *kit, const ckit_term *name, const ckit_term *host);
ckit_agent *directory_add_elsewhere(ckit *kit, const ckit_term *name, const ckit_term *host);
/* An agent that is here is left for its arbitrator to retire. Any other is freed. */
void directory_remove(ckit *kit, ckit_agent *agent);

/* Returns whether that is news. */
bool directory_note_visitor(ckit *kit, const ckit_term *name, const ckit_term *host);
void directory_forget_visitor(ckit *kit, const ckit_term *name, const ckit_term *host);

/* Sets the kit's error unless the agent is here. */
bool require_here(const ckit_agent *agent);

#endif
