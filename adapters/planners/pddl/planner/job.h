/* One search for a plan, which never holds up a live kit: on a loop it has a thread. In the
 * simulator it runs at once, and its result is held back for the time that its work is reckoned at,
 * so that runs repeat. */
#ifndef PDDL_JOB_H
#define PDDL_JOB_H

#include "planner/snapshot.h"

typedef struct job job;

/* Rings the bell when it is over. The snapshot must outlive it. NULL if it cannot start. */
job *job_start(const settings *given, const snapshot *taken, bell *news, ckit_pddl_error *error);
/* Makes it end soon. */
void job_interrupt(job *search);
bool job_is_over(const job *search);
/* For a job that is over: a valid plan, which lasts as long as the job, or NULL. */
const ckit_pddl_plan *job_result(const job *search, ckit_pddl_error *error);
/* If it is not over, this interrupts it and waits. Accepts NULL. */
void job_free(job *search);

#endif
