/* Outcomes: what its members' reports mean for a piece of work, and what its issuer is told. */
#ifndef EXECUTION_OUTCOME_H
#define EXECUTION_OUTCOME_H

#include "execution/work.h"

void outcome_note_start(const struct instruction *instruction);
/* The instruction has been taken out of its work. `was_stopping` if that was asked of it. */
void outcome_note_report(const struct instruction *instruction, const struct ending *report,
                         bool was_stopping);
/* Works out how far the work has come. */
void outcome_note_progress(struct work *work);
/* Sends RESERVED or ACCEPT, if the work has come further than its issuer has been told. */
void outcome_tell_issuer(struct work *work);

/* Ends work that cannot get its minimum. `fresh` if nobody had been asked. */
void outcome_fall_short(struct work *work, bool fresh);
/* Stops the members of work that is ending. When the last has reported, reports and destroys the
 * work, or leaves it to its owner to try again. */
void outcome_wind_up(struct work *work);
/* Refuses an instruction for which there is no work. */
void outcome_refuse(struct link *link, ckit_id id, enum refusal refusal, const char *reason);
/* The same, but the issuer should ask again at once, with what the refusal has taught it. */
void outcome_send_back(struct link *link, ckit_id id);

#endif
