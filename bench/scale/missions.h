/* Missions of any size, each with the result that it must give. */
#ifndef BENCH_SCALE_MISSIONS_H
#define BENCH_SCALE_MISSIONS_H

#include <stdint.h>
#include <stdio.h>

struct result {
    int64_t facts;   /* in whole answers */
    int64_t sum;     /* of their values */
    int64_t actions; /* that roles began */
    int64_t done;    /* goals */
};

/* Each writes a mission that has `size` of what it is named for, with every agent spelt out, and
 * returns the right result. `size` is a multiple of 100, except for a chain and for
 * distinct offers. */
typedef struct result mission_writer(FILE *file, int size);

/* Individuals in groups of 100, and one query of their sum. */
mission_writer write_agents;
/* Facts spread over ten individuals, and one query of them all. */
mission_writer write_facts;
/* Goals that wait their turn on ten individuals. */
mission_writer write_waiting_goals;
/* One group: a query, and then a task for a team of all its members. */
mission_writer write_team;
/* One group, with as many goals at once as it has members. */
mission_writer write_busy_group;
/* A chain of groups: a query of its foot, and a task for it. */
mission_writer write_chain;
/* Goals in tens, each ten for the one member whose pattern covers them. */
mission_writer write_selective_goals;
/* One individual that offers each task by itself, and a goal for each. */
mission_writer write_distinct_offers;
/* Goals that one member passes up, to wait their turn on ten others. */
mission_writer write_escalated_goals;
/* Goals that each have an `until` with a variable, and as many facts that it could read. */
mission_writer write_until;
/* One role with slots for half of its goals, which are cancelled one by one. */
mission_writer write_cancels;
/* One group with as many goals as members, who all leave. */
mission_writer write_leavers;
/* One group that watches a vote in which each member has a value of its own. */
mission_writer write_votes;

#endif
