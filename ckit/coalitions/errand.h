/* Forming a coalition takes three parties, each with an errand that follows its part:
 *
 *     enquire  former -> candidate  can you do this task?                       former.c
 *     reply    candidate -> former  what it would displace, and its price       candidate.c
 *     found    former -> a host     start this group, with these members        steward.c
 *     invite   group -> member      join me; the former is invited last, if it takes part
 *     stands   group -> former      if it does not take part: I have joined you
 *
 * These are FORM letters. None is sent again: each party has a deadline, and a group that has no
 * link with its former dissolves. */
#ifndef CKIT_COALITIONS_ERRAND_H
#define CKIT_COALITIONS_ERRAND_H

#include "state.h"
#include "step/notice.h"

/* An agent's name and host. */
struct address {
    const ckit_term *name, *host;
};

/* The first member of each party's own struct. */
struct errand {
    struct tree_node node;
    struct deadline deadline;
    ckit *kit;
    ckit_id id;
    const ckit_term *agent; /* for whom it runs */
    uint64_t incarnation;
    /* Gets each notice for `id`, and NULL at the deadline. */
    void (*advance)(struct errand *errand, const struct notice *notice);
};

void errand_begin(struct errand *errand, const struct arbitrator *agent,
                  void (*advance)(struct errand *, const struct notice *));
void errand_set_deadline(struct errand *errand, ckit_time delay);
void errand_end(struct errand *errand);
struct errand *errand_find(const ckit *kit, ckit_id id);
/* NULL once the agent has gone. */
ckit_agent *errand_agent(const struct errand *errand);

/* Sends `verb(id, argument...)`. */
void errand_write(const struct arbitrator *from, struct address to, const char *verb, ckit_id id,
                  size_t count, const ckit_term *const *arguments);

/* What turn.c passes on. */
void errands_take_notice(ckit *kit, const struct notice *notice);
void errands_take_letter(ckit *kit, const struct letter *letter);

/* A letter whose form has been checked. `agent` is its receiver, or NULL if that is not here. */
struct form_letter {
    ckit *kit;
    ckit_agent *agent;
    struct address from, to;
    ckit_id id;
    const ckit_term *const *arguments;
};

void candidate_on_enquiry(const struct form_letter *letter);
void candidate_on_invitation(const struct form_letter *letter);
void steward_on_founding(const struct form_letter *letter);
void former_on_reply(const struct form_letter *letter);
void former_on_standing(const struct form_letter *letter);
/* Whether the agent is forming the coalition that has sent this. */
bool former_awaits(const struct form_letter *letter);
void former_serve_goal(struct arbitrator *arbitrator, ckit_id work);

#endif
