/* Recruiting: finding the constituents that a piece of work lacks, and sending it to them. */
#ifndef EXECUTION_RECRUIT_H
#define EXECUTION_RECRUIT_H

#include "execution/work.h"

enum recruiting {
    RECRUITED,
    RECRUIT_PRICING, /* it will be touched when the prices are in */
    RECRUIT_BLOCKED, /* by work that ranks higher; it must wait in line */
    RECRUIT_SHORT,   /* too few could take it */
};

/* Brings the work up to its minimum, or fills one share that is vacant. */
enum recruiting recruit_minimum(struct work *work);
/* Adds idle members, up to its maximum. */
enum recruiting recruit_idle(struct work *work);
/* Reserves the constituent that a running goal prefers. */
enum recruiting recruit_preferred(struct work *work);

/* The members that offer the task, less those that have answered that this work is not for them. */
uint32_t recruit_count_eligible(const struct work *work);
/* For work that has just fallen short: whether any other task of its name and arity would too, at
 * its priority or lower, with every superior; and with the constituents. */
bool recruit_is_shut_out_above(const struct work *work);
bool recruit_is_shut_out_below(const struct work *work);
/* Whether one of the agent's own roles offers the task, and may take it. */
bool recruit_has_role_for(const struct work *work);
/* Whether enough constituents offer the task, busy or not. */
bool recruit_is_possible(const struct work *work);

#endif
