/* A random organisation, and all that happens to it, drawn from one seed. */
#ifndef TESTS_PROPERTY_SCENARIO_H
#define TESTS_PROPERTY_SCENARIO_H

#include <ckit/ckit.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { MAX_AGENTS = 12, ROLES_PER_AGENT = 3, MAX_REQUESTS = 4096 };

/* Each seed leaves some of these out. Runs then differ more from one another, and among the seeds
 * that show a fault there are simple ones. */
enum feature {
    ALWAYS = 0,
    KNOWLEDGE = 1 << 0,
    WORK = 1 << 1,
    SHARED_MEMBERS = 1 << 2,
    TEAMS = 1 << 3,
    PRICES = 1 << 4,
    SLOW_STOPS = 1 << 5,
    FAILURES = 1 << 6,
    SERVING = 1 << 7,
    TOGETHER = 1 << 8,
    DESIRES = 1 << 9,
    ACTUATORS = 1 << 10,
    JOINS = 1 << 11,
    DEATHS = 1 << 12,
    OFFER_CHANGES = 1 << 13,
    LOOKING_UP = 1 << 14,
    REENTRY = 1 << 15,
    FEATURE_COUNT = 16,

    /* Only where the network is `FALLIBLE` */
    NOISE = 1 << 16,
    CUTS = 1 << 17,
    CRASHES = 1 << 18,
    PAUSES = 1 << 19,
    OFFLINE = 1 << 20,
    LETTERS = 1 << 21,
    COALITIONS = 1 << 22,
    FALLIBLE = 1 << 23,
};

/* A role. The record outlives it, so that a call that comes too late is seen. */
struct player {
    struct scenario *scenario;
    ckit_role *role; /* NULL once destroyed */
    size_t agent;
};

struct request {
    struct player *player;
    ckit_id id;
    enum { ASK, WATCH, WISH, STANDING_GOAL } kind;
    bool over;
    struct duty *serves;
};

/* What a run's events add up to. */
struct tally {
    uint64_t digest, events, work_events;
    uint64_t preemptions, team_changes, refusals, losses, desires_taken, served, answers_compared;
    uint64_t contacts_lost, members_gone, letters_taken, letters_returned;
    int64_t running;
};

struct scenario {
    ckit *kit;
    uint64_t random;
    unsigned features;
    bool stormy;  /* while it is not, nothing changes and roles neither fail nor refuse */
    bool crowded; /* few kinds of task and many teams, so that all work competes */
    bool dump;
    size_t agent_count;
    ckit_agent *agents[MAX_AGENTS];
    const char *hosts[MAX_AGENTS];
    unsigned first_groups[MAX_AGENTS]; /* a bit for each superior that it starts with */
    unsigned paused, down;             /* a bit for each agent whose host is so */
    struct letter *letters;
    struct player *players[MAX_AGENTS][ROLES_PER_AGENT];
    struct request requests[MAX_REQUESTS];
    size_t request_count;
    struct duty *duties;
    struct record *records;
    struct checker *model; /* the direct merge that answers are compared with */
    struct tally tally;
    char failure[512];
};

/* ---- scenario.c ---- */

struct scenario *scenario_create(uint64_t seed, bool fallible, bool dump);
void scenario_destroy(struct scenario *scenario);
/* Zeroed memory that lasts as long as the scenario. */
void *scenario_allocate(struct scenario *scenario, size_t size);
/* Records the first failure. */
void fail(struct scenario *scenario, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Fails unless the last call into the kit was `accepted`. */
void require(struct scenario *scenario, bool accepted, const char *what);
void run_for(struct scenario *scenario, ckit_time duration);
const ckit_term *term(struct scenario *scenario, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

bool has(const struct scenario *scenario, enum feature feature);
unsigned below(struct scenario *scenario, size_t bound);
bool chance(struct scenario *scenario, unsigned percent);
/* Often none, often about a message's delay, and sometimes seconds: races need all three. */
ckit_time some_time(struct scenario *scenario);
#define ONE_OF(scenario, array) ((array)[below(scenario, COUNT_OF(array))])

/* ---- journal.c ---- */

/* A ckit_observer_fn that keeps the scenario's tally, and prints the events if asked to. */
void journal_observe(const ckit_event *event, void *scenario);

/* ---- organisation.c ---- */

const char *agent_name(size_t index);
void create_agent(struct scenario *scenario, size_t index);
/* Notes that the agent and its roles are no more. */
void forget_agent(struct scenario *scenario, size_t index);
void destroy_agent(struct scenario *scenario, size_t index);
void build_organisation(struct scenario *scenario);
void change_membership(struct player *player);
void change_team(struct player *player);
void change_offer(struct player *player);
void replace_role(struct player *player);
void replace_agent(struct player *player);

/* ---- roles.c ---- */

extern const ckit_role_table role_table;
const char *some_task_name(struct scenario *scenario);
/* Tells a planner that one of its actions is over. */
void step_ended(struct duty *duty, const ckit_report *report);
/* Tells the planner that holds `instruction` that its actions are bound to one another. */
void note_together(struct scenario *scenario, ckit_id instruction);
/* Checks, on a calm kit, that the shares that roles were last told tile each task. */
void check_shares(struct scenario *scenario);
/* Checks that the shares that roles have done cover the whole of the work. */
void check_shares_are_done(struct scenario *scenario, ckit_id work);

/* ---- requests.c ---- */

/* NULL if the scenario has made all that it can. */
struct request *begin_request(struct player *player, int kind);
/* Checks that the request may call back now. */
void note_callback(struct request *request, const ckit_role *role);
void on_report(ckit_role *role, const ckit_report *report, void *request);
void want_something(struct player *player);
void cancel_something(struct player *player);
void cancel_everything(struct scenario *scenario);
void check_requests_are_over(struct scenario *scenario);

/* ---- beliefs.c ---- */

void set_merges(struct scenario *scenario);
const ckit_term *some_condition(struct scenario *scenario);
void change_facts(struct player *player);
void watch_something(struct player *player);
void ask_something(struct player *player);
/* Asks, on a calm kit, and compares the answer with a merge made directly from the sources. */
void ask_and_compare(struct player *player, const ckit_term *condition);

/* ---- faults.c ---- */

void begin_noise(struct scenario *scenario);
/* Only from outside a run. */
void change_network(struct scenario *scenario);
void mend_network(struct scenario *scenario);
/* Whether the role is there, and its host is running. */
bool can_act(const struct player *player);

/* ---- letters.c ---- */

void send_something(struct player *player);
bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *player);
void on_undelivered(ckit_role *role, const char *to, const ckit_term *content, const char *reason,
                    void *player);
/* Checks, on a calm kit, that each letter has arrived or its sender has been told. */
void check_letters(struct scenario *scenario);

/* ---- storm.c ---- */

void change_something(struct scenario *scenario);
/* Builds an organisation, alternates storms with calms, and takes it all down again. */
void play(struct scenario *scenario);

#endif
