/* Holds: why the actions that serve one `together` instruction go to the same individual or team.
 *
 * Each arbitrator on the way remembers who started the first action, and sends the later ones
 * there. The role at the end keeps its slot between them, until RELEASE comes down the same way.
 * Higher priorities can still take that slot; the next action then waits for the same individual.
 */
#ifndef EXECUTION_HOLD_H
#define EXECUTION_HOLD_H

#include "execution/work.h"

struct pin {
    uint64_t port;
    bool bound; /* it started an action; the others were only asked */
};

struct hold {
    struct tree_node node;
    ckit_id id;
    uint32_t depth;
    uint64_t issuer; /* the port that it came in by, or 0 */
    ARRAY(struct pin) pins;
    uint32_t bound_members;
    bool bound_to_roles;
    const struct work *user; /* at the agent whose role acts: the one action that may go ahead */
};

/* The work's hold, or NULL if it has none or nobody has been asked yet. */
const struct hold *hold_of(const struct work *work);
/* Notes that the work has gone to this constituent, and whether it has started there. */
void hold_touch(struct work *work, const struct link *link, bool started);

/* Whether it is this action's turn. It keeps that until hold_leave(). */
bool hold_enter(struct work *work);
void hold_leave(struct work *work);

void hold_release(struct arbitrator *arbitrator, ckit_id id);
/* Releases the holds that came in by this link. */
void holds_detach(const struct link *link);

#endif
