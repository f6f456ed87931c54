/* Hooks: a pattern whose merged facts an arbitrator keeps current.
 *
 * There is one hook for a pattern, however many use it: local watchers, the polling detector, and
 * other agents that subscribe. It subscribes in turn to every member or, if it looks up `via` some
 * agent, to one superior. It first speaks when all of those have, or when its deadline passes. */
#ifndef KNOWLEDGE_HOOK_H
#define KNOWLEDGE_HOOK_H

#include "edges/roll.h"
#include "knowledge/facts.h"
#include "knowledge/ledger.h"

struct hook {
    struct tree_node node, by_id, by_pattern;
    struct list_node unsettled;
    struct arbitrator *arbitrator;
    ckit_id id;
    const ckit_term *pattern, *test, *via;
    struct ledger ledger;

    /* Its sources */
    struct roll roll;
    struct deadline deadline;
    ckit_time budget;
    uint64_t route;           /* the port of the superior, for a hook with `via` */
    uint32_t detours;         /* the superiors that it has tried in vain since `via` last spoke */
    struct tree silences;     /* who is missing, by source */
    const ckit_term *missing; /* all of those */
    bool ready, silences_changed;

    /* Its users */
    struct tree readers; /* an index */
    struct list meters, subscribers;
    uint32_t lookers; /* the subscribers that are members, and look up */

    /* Its cost in messages, here and below */
    bool metered;
    uint32_t poll_cost;       /* of one query */
    uint64_t spent, reported; /* on changes; and how much of that superiors know of */
};

/* Finds or makes the hook for `subject`, `test` and `via`. It goes at the next settling unless it
 * has a user by then. */
struct hook *hook_acquire(struct arbitrator *arbitrator, const struct inquiry *inquiry);
/* Call it after taking a user away. */
void hook_unsettle(struct hook *hook);
/* A hook that has every present value of every key that `pattern` matches, or NULL. One that
 * `may_be_stale` can have the last values of silent agents instead. */
struct hook *hook_covering(const struct arbitrator *arbitrator, const ckit_term *pattern,
                           const ckit_term *via, bool may_be_stale);

/* A fact of the agent's own has changed, or has lost its value. */
void hooks_take_fact(struct arbitrator *arbitrator, const struct fact *fact);
void hooks_attach(struct link *link);
void hooks_detach(struct link *link);
/* Contact has been lost, which leaves the peer's facts stale; and it has been made again. */
void hooks_suspend(struct link *link);
void hooks_resume(struct link *link);
/* The agent's roles have started. */
void hooks_review(struct arbitrator *arbitrator);

void hook_on_hook(struct link *link, const struct message *message);
void hook_on_unhook(struct link *link, const struct message *message);
void hook_on_update(struct link *link, const struct message *message);

/* The slow half of hooks_settle(). */
void hooks_settle_changes(struct arbitrator *arbitrator);

/* Ends a step: merges, sends one UPDATE on each link that has news, and tells the watchers. */
static inline void hooks_settle(struct arbitrator *arbitrator)
{
    if (arbitrator->knowledge.unsettled_hooks.first ||
        arbitrator->knowledge.unsettled_watchers.first)
        hooks_settle_changes(arbitrator);
}

#endif
