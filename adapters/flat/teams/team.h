/* A flat team: a mission's individuals, who do their groups' work by letters to one another.
 *
 * Everybody knows the mission file: who is in which group, who can do what, and the standing goals.
 * Each group's tasks arrive at one of its individuals, its steward. The steward and those who can
 * do a task are its circle, and a circle places its tasks in rounds. In a mesh everybody bids to
 * everybody, and each then takes the same decision. With a leader the steward alone gets the bids,
 * decides, and sends awards. Between rounds only the steward is told that work has ended, and it
 * opens another round only if that would change something.
 *
 * A letter is a compound. Those about work begin with their circle's number. */
#ifndef FLAT_TEAM_H
#define FLAT_TEAM_H

#include "stage.h"

/* ---- What everybody knows ---- */

/* An individual's offer, or a group's rule for a task's name. */
struct ability {
    struct ability *next;
    const ckit_term *pattern, *role;
    ckit_team team;
};

/* An agent of the mission. Nobody is a member of anybody in the kit. A group is an agent with no
 * links on its steward's host, where the steward keeps the group's goals and facts. */
struct node {
    UT_hash_handle hh;
    struct team *team;
    const char *name, *host;
    struct node *group, *members, *next;
    struct ability *abilities;

    /* A group */
    struct node *steward;
    struct circle *circles;
    struct desk *desk;

    /* An individual. A body looks up what its team knows through the origin of its work. So `hand`,
     * which gives it work, is in an agent just above it, and `voice` sees its own facts alone. */
    ckit_role *voice, *hand;
    struct table *tables;
    struct feed *feeds;
    struct work *job;
    ckit_id action;
    size_t stopping; /* cancelled actions that have yet to report */
};

/* A group's goal. */
struct order {
    struct order *next, *next_held;
    struct node *group;
    int64_t number;
    const ckit_term *task;
    ckit_goal_options options; /* as they were given */
    ckit_role *role;           /* at the steward: it wants the task, and is given it */
};

/* A node with somebody in it who can do a circle's tasks. */
struct unit {
    const struct node *node;
    struct unit *members;
    size_t count, seat;
    struct choice *choices; /* room for ranking its members */
};

struct choice {
    ckit_candidate candidate;
    const struct unit *unit;
};

struct seat {
    int32_t level; /* the priority of what it does, or CKIT_IDLE */
    struct work *held;
    ckit_share share;
};

struct circle {
    struct circle *next;
    int64_t number;
    struct node *group;
    struct unit top;
    struct node **peers; /* the able ones, and then the steward if it is not one of them */
    size_t able, size;
    struct seat *plan; /* room for a decision */
    UT_hash_handle hh;
};

struct team {
    struct stage *stage;
    bool mesh, running;
    struct node *nodes, *by_name;
    size_t node_count;
    struct order *orders, *last_order;
    struct circle *circles;
    const char *obstacle; /* what the mission has that a flat team cannot run */
};

/* ---- What one individual knows ---- */

/* One seat's part in a piece of work. */
struct stake {
    double price;
    enum { NOT_ASKED, REFUSES, UNPRICED, PRICED } quote;
    bool finished; /* by its last bid */
    bool reported; /* by its letter to the steward, which the others have not seen */
};

struct work {
    struct work *next;
    struct table *table;
    int64_t id, since; /* the round that announced it */
    struct order *order;
    const ckit_term *task;
    bool over; /* the steward has said so in this round */

    struct stake mine;
    bool lost; /* since this individual's last bid */

    /* Where it is decided */
    struct stake *stakes;
    bool undecided, whole, begun_to_finish;
    int64_t surplus;

    /* At the steward */
    ckit_id goal, instruction;
    bool ending;
};

/* An individual's view of one circle. */
struct table {
    struct table *next;
    struct node *peer;
    struct circle *circle;
    size_t seat;
    struct work *works, *proposed; /* most urgent first; and not yet announced */
    int64_t round, serial;
    bool due, open, again;
    bool busy_elsewhere; /* it has said so, and must say when that ends */

    /* The bid that it is making */
    const ckit_term *news, *over;
    size_t surveys;
    int32_t level;

    /* Where it is decided */
    const ckit_term **bids, **early; /* of this round, and of the next */
    size_t heard;
    struct seat *seats;
};

static inline int32_t priority_of(const struct work *work)
{
    return work->order->options.act.priority;
}

static inline struct stage *stage_of(const struct node *node)
{
    return node->team->stage;
}

static inline ckit *kit_of(const struct node *node)
{
    return node->team->stage->kit;
}

/* A letter leaves out the empty lists at its end. */
static inline size_t length_of(const ckit_term *list)
{
    return list ? ckit_arity(list) : 0;
}

static inline int64_t number_at(const ckit_term *letter, size_t index)
{
    return ckit_as_int(ckit_arg(letter, index));
}

/* team.c */
/* Call these before and after ckit_mission_start(), which must be given the next two. */
void team_prepare(struct team *team);
void team_start(struct team *team);
const char *team_host(struct team *team, size_t index);
ckit_status team_take_goal(struct team *team, ckit_role *role, const ckit_term *task,
                           const ckit_goal_options *options);
void team_free(struct team *team);
struct node *team_find(const struct team *team, const char *name);
struct order *team_order(const struct team *team, int64_t number);
/* Calls `visit` on each individual in `node`. */
void each_individual(struct node *node, void (*visit)(struct node *, const void *),
                     const void *context);

/* obstacle.c */
/* Sets the team's `obstacle` now or, stopping the run, when one turns up. */
void obstacles_seek(struct team *team);

/* circle.c */
/* NULL if memory ran out. */
struct circle *circle_for(struct node *group, const ckit_term *task);
/* The individual's view of the circle. NULL if it is not in it, or memory ran out. */
struct table *table_of(struct node *peer, struct circle *circle);

/* decision.c */
/* Fills the circle's `plan` from the table's seats, and returns whether it differs. A rehearsal
 * leaves out work whose end the others have not been told of. */
bool decide(const struct table *table, bool rehearsal);

/* peer.c */
void peer_start(struct node *peer);
void peer_send(struct node *peer, const struct node *to, const ckit_term *letter);
/* Takes up `work`, or with NULL stops working for the circle. */
void peer_obey(struct table *table, struct work *work, ckit_share share);
void peer_drop(struct work *work);

/* round.c */
struct work *table_find(const struct table *table, int64_t id);
/* Has a round held as soon as it can be. */
void round_call(struct table *table);
/* NULL if memory ran out. */
struct work *round_propose(struct table *table, struct order *order, const ckit_term *task);
/* Whether the table has this task of this goal, and it goes on. */
bool table_has(const struct table *table, const struct order *order, const ckit_term *task);
void round_hear(struct table *table, const ckit_term *bid);

/* steward.c */
void steward_open(struct order *order);
/* Sets the order's goal to work, once the facts for its conditions are in. */
void steward_want(struct order *order);
/* Takes responsibility for work that an individual has spotted. */
void steward_adopt(struct work *work);
void steward_hear(struct table *table, const ckit_term *letter);
void steward_review(struct table *table);

/* facts.c */
/* Has the group's individuals look out for the order's conditions, and then calls steward_want().
 */
void facts_arrange(struct order *order);
void facts_watch(struct node *peer, const ckit_term *letter);
void facts_receive(struct node *from, const ckit_term *letter);

/* What a steward keeps for a group. */
struct desk {
    ckit_role *role;
    struct terms patterns; /* that the individuals report */
    size_t unheard;        /* first reports, for which `held` wait */
    struct order *held;
    struct terms witnesses, sightings, changed; /* names; [key, value]; targets */
    bool pursues, sharing;
};

/* pursuit.c */
/* Adds the facts that pursuers need, if that is the order's task. */
void pursuit_prepare(struct order *order);
/* What the steward knows of the targets of the table's work, as a list of letters. */
const ckit_term *pursuit_briefing(const struct table *table);
/* Tells pursuers what has changed. */
void pursuit_share(struct node *group);
void pursuit_learn(struct node *peer, const ckit_term *letter);

#endif
