/* Teams: each member's share, and the members that a team above its minimum can spare.
 *
 * The minimum is a count, not particular members. While a team is above it, its group offers any
 * one of them at the level CKIT_SPARE. Work that takes one reserves it first, and the team gives it
 * up only when that work commits, so a reservation that comes to nothing disturbs nobody. */
#ifndef EXECUTION_TEAM_H
#define EXECUTION_TEAM_H

#include "execution/work.h"

/* How many members the work takes: its coalition's size, or else its trade's rule. */
ckit_team team_rule(const struct work *work);
/* The same through team_resolve(). */
ckit_team team_size(const struct work *work, uint32_t offering);

/* The work's members, or its own share, have changed. */
void team_reshare(struct work *work);
/* At the end of a pass: numbers the members of those works, and sends what is new. */
void teams_announce(struct arbitrator *arbitrator);

/* Whether the share that the holder has `done` lacks some of the one that it was last sent: the
 * change crossed its report, or came when some of its own members were done. */
bool team_share_was_missed(const struct instruction *instruction, ckit_share done);
/* Works out again how many members the team can spare. */
void team_recount(struct work *work);
/* The instruction by which a team, other than that of `seeker`, keeps the offer's member busy and
 * could do without it; or NULL. */
struct instruction *team_sparing(const struct offer *offer, const struct work *seeker);

/* The instruction that is to be given up for a reservation, if it is still running; or NULL. */
struct instruction *team_promise(const struct instruction *reservation);

/* While members are being picked: counts one against the team's surplus, if any is left. */
bool team_lend(struct work *team);
void teams_recall_loans(struct arbitrator *arbitrator);

#endif
