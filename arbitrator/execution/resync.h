/* What becomes of work when contact with another host is lost, and when it is made again.
 *
 * The holder stops what it holds, but for offline work that it has accepted. The issuer doubts each
 * instruction. It declares one `lost` when the holder's lease and the allowance have run out,
 * unless the true report gets through first. An offline one is in doubt until the holder mentions
 * it, or has said all that it holds. */
#ifndef EXECUTION_RESYNC_H
#define EXECUTION_RESYNC_H

#include "execution/instruction.h"

void resync_suspend(struct link *link);
void resync_resume(struct link *link);
/* When the lease that the instruction hangs on runs out, if it is not renewed. Accepts NULL, for
 * one that is over. */
ckit_time resync_lease_end(const struct instruction *instruction);
/* Tells the issuer of each offline work that is held for it. */
void resync_mention_works(struct link *link);
/* An ACCEPT has come for an instruction that is in doubt, or for `id`, which is over. */
void resync_on_mention(struct instruction *instruction);
void resync_disown(struct link *link, ckit_id id);
/* The peer has said all that it holds, or never will. */
void resync_conclude(struct link *link);

/* The member has been declared gone. Returns whether offline work is still wanted of it. */
bool resync_give_up(struct link *link);
/* An instruction in doubt is no longer wanted. */
void resync_note_stop(struct instruction *instruction);
/* Declares every instruction lost, with no wait. */
void resync_abandon(struct link *link);
/* Ends the doubt, if there is one. */
void resync_forget(struct instruction *instruction);

#endif
