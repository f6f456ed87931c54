/* Goals that are done by a coalition of their own.
 *
 * An agent that has members is linked to every candidate already, and knows its offers. So it is
 * the coalition's arbitrator itself: the goal's size is a team rule for that one work, and whoever
 * holds the work is in the coalition. For an agent with none, the driver founds a group. The goal
 * has that as its one actuator: a member or, if the agent takes part in it, a superior. */
#ifndef EXECUTION_COALITION_H
#define EXECUTION_COALITION_H

#include "execution/owner.h"

static inline bool coalition_is_of_members(const struct work *work)
{
    return work->owner && work->owner->form.min && !work->owner->actuator;
}

/* Whether the peer is a member, other than a coalition of the agent's own. */
static inline bool coalition_could_include(const struct link *link)
{
    return link_is_active_member(link) && !link->formed;
}

bool coalition_has_candidates(const struct arbitrator *former);

/* Whether the work must wait for a group. That is then asked for, with NOTICE_FORM. */
bool coalition_is_awaited(struct work *work);
/* `link` leads to the group, or is NULL if none could be founded. */
void coalition_adopt(struct work *work, struct link *link);
/* The work cannot be placed. Returns true if that is because its group has failed, in which case it
 * will have another. If the group is only busy, one that could start now is looked for. */
bool coalition_replace(struct work *work);
/* Dissolves the work's group, if it has one. */
void coalition_release(struct work *work);

/* Tells observers that a coalition of members has gained some, or has dissolved. */
void coalition_log(struct work *work);

#endif
