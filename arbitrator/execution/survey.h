/* A role's list of its actuators. */
#ifndef EXECUTION_SURVEY_H
#define EXECUTION_SURVEY_H

#include "execution/work.h"

/* `task` and `served` may be NULL. Completes with NOTICE_ACTUATORS. */
void survey_start(struct arbitrator *arbitrator, ckit_id request, const ckit_term *actor,
                  const ckit_term *task, const struct charge *served);
void survey_advance(struct work *work);
/* Reads one item of a NOTICE_ACTUATORS. */
ckit_candidate survey_candidate(const ckit_term *item);

#endif
