/* A simulator that checks the invariants, with scripted bodies and recorders for what comes back.
 * Each test runs in a process of its own, so all that is returned here lasts for the test. */
#ifndef TESTS_KIT_FIXTURE_H
#define TESTS_KIT_FIXTURE_H

#include <ckit/ckit.h>
#include <criterion/criterion.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define assert_ok(call) cr_assert_eq(call, CKIT_OK, "%s: %s", #call, ckit_last_error(kit)->message)
#define expect_text(actual, expected) expect_text_at(__FILE__, __LINE__, actual, expected)
void expect_text_at(const char *file, int line, const char *actual, const char *expected);

/* ---- fixture.c: the kit ---- */

extern ckit *kit;

void begin(void);
void begin_with(ckit_options options);
void end(void);
/* Runs for so many seconds. */
void run(double seconds);
/* Runs until nothing is left to happen, and checks the invariants of a calm kit. */
void settle(void);
double now(void);
/* The messages that have been sent since the last call. */
uint64_t new_messages(void);
const ckit_term *term(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Zeroed memory that end() frees. */
void *allocate(size_t size);

enum { TEXT_SIZE = 256 };
/* Adds to a text of TEXT_SIZE bytes, after `separator` unless it is empty. */
void append(char *text, const char *separator, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* ---- body.c: roles that follow a script ---- */

struct body {
    ckit_role *role;
    ckit_agent *agent;

    /* The script. Times are in seconds. */
    double takes; /* 0 is for ever */
    double stops_in;
    ckit_outcome outcome;
    const char *result, *reason;
    bool killable;
    double price, quotes_in;
    const char *steps[3]; /* actions that serve each instruction, one after the other */
    double pause;         /* between them */

    /* What has happened. */
    int starts, cancels, kills, quotes, share_changes, destroyed;
    double started_at, ended_at;
    ckit_instruction last; /* without its task and origin; its share is kept up to date */
    char origin[TEXT_SIZE];
    struct duty *duties;
};

/* An agent with one role, in `group` unless that is NULL. */
struct body *agent(const char *name, const struct body *group);
/* The same, offering `task`. */
struct body *worker(const char *name, const struct body *group, const char *task);
/* One more role. */
struct body *role(ckit_agent *agent, const char *name, uint32_t slots);
/* `groups` groups of `size` individuals each, below `top`. Returns the individuals. */
struct body **army(const struct body *top, size_t groups, size_t size);
void offer(const struct body *body, const char *task, ckit_offer_options options);
void team(const struct body *group, const char *task, uint32_t min, uint32_t max);
/* The tasks that the body holds, such as "dig(1), haul". */
const char *doing(const struct body *body);

/* ---- record.c: requests, and what they have brought back ---- */

struct wish {
    ckit_id id;
    int reports;
    char outcome[TEXT_SIZE]; /* of every report, such as "done, cancelled" */
    char by[TEXT_SIZE], result[TEXT_SIZE], reason[TEXT_SIZE], progress[TEXT_SIZE];
    double ended_at;
    int turn; /* counts the reports and answers of all requests */
};

struct wish *act_with(const struct body *body, const char *task, ckit_act_options options);
struct wish *desire_with(const struct body *body, const char *task, ckit_act_options options);
struct wish *goal_with(const struct body *body, const char *task, ckit_goal_options options);
struct wish *act(const struct body *body, const char *task, int32_t priority);
struct wish *goal(const struct body *body, const char *task, int32_t priority);

/* The last answer. Solutions read as "fuel(A)=3 & low(A)=true; fuel(B)=4 & low(B)=true", sorted. */
struct heard {
    ckit_id id;
    int answers;
    ckit_truth truth;
    char added[TEXT_SIZE], removed[TEXT_SIZE], missing[TEXT_SIZE];
    char bindings[TEXT_SIZE], sources[TEXT_SIZE]; /* of one of the solutions */
    double at;
    int turn;
};

/* `value` is text to parse, or NULL to forget. */
void tell(const struct body *body, const char *key, const char *value);
/* Runs until the answer has come. */
struct heard *ask_with(const struct body *body, const char *condition, ckit_ask_options options);
struct heard *ask(const struct body *body, const char *condition);
/* These do not run the kit. */
struct heard *watch_via(const struct body *body, const char *condition, const char *via);
struct heard *watch(const struct body *body, const char *condition);
void merge(const char *name, ckit_merge how);

#endif
