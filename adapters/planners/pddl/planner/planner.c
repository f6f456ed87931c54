/* The control loop. The planner works for one aim at a time: the oldest instruction or, with none,
 * the standing goal. For that aim it lists its actuators, takes a snapshot, searches, and carries
 * out the plan; and it goes round again whenever a plan halts. */
#include "planner/execution.h"
#include "planner/job.h"
#include "planner/vocabulary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct planner {
    const settings *given;
    ckit *kit;
    ckit_part *part;
    bell news;
    beliefs held;

    aim *instructions; /* oldest first */
    aim *standing;     /* or NULL */

    /* The aim in hand, and how far the round for it has come. At most one of the three is set. */
    aim *current;
    ckit_id survey;
    job *search;
    execution *run;

    snapshot taken;
    const aim *resting;     /* it has no plan, and waits for the beliefs or the offers to change */
    uint64_t resting_since; /* their version */
    ckit_id offer_watch;
} planner;

static void note(const planner *self, const char *name, const ckit_term *detail)
{
    ckit_note(self->kit, ckit_role_agent(self->news.role), name, detail);
}

/* ---- Aims ---- */

static void start_afresh(const planner *self, aim *wanted)
{
    term_set_clear(self->kit, &wanted->barred);
    wanted->setback = (ckit_pddl_error){0};
    wanted->hopeless = false;
    wanted->plans = 0;
}

static void free_aim(const planner *self, aim *wanted)
{
    start_afresh(self, wanted);
    term_set_clear(self->kit, &wanted->notes);
    ckit_release(self->kit, wanted->goal);
    free(wanted);
}

static void finish(planner *self, aim *ended, ckit_outcome outcome, const char *reason)
{
    aim **link = &self->instructions;
    while (*link && *link != ended)
        link = &(*link)->next;
    *link = ended->next;
    if (self->resting == ended)
        self->resting = NULL;
    if (self->current == ended)
        self->current = NULL;
    ckit_finish(self->news.role, ended->instruction, outcome, NULL, reason);
    free_aim(self, ended);
    bell_ring(&self->news);
}

static void rest(planner *self)
{
    self->resting = self->current;
    self->resting_since = self->held.version;
}

static void give_up(planner *self, const char *cause)
{
    aim *wanted = self->current;
    const char *setback = wanted->setback.message;
    ckit_pddl_error reason;
    error_set(&reason, CKIT_PDDL_NO_PLAN, "%s%s%s", setback, *setback && *cause ? "; " : "", cause);
    if (wanted->instruction) {
        finish(self, wanted, CKIT_FAILED, reason.message);
        return;
    }
    note(self, "stuck", ckit_string(self->kit, reason.message));
    start_afresh(self, wanted);
    rest(self);
}

static aim *first_aim(const planner *self)
{
    return self->instructions ? self->instructions : self->standing;
}

static bool is_superseded(const planner *self)
{
    return !self->current || self->current != first_aim(self) || self->current->cancelled;
}

/* ---- A round ---- */

static void on_offer(ckit_role *role, void *context)
{
    (void)role;
    planner *self = context;
    self->held.version++;
    bell_ring(&self->news);
}

static void on_actuators(ckit_role *role, const ckit_actuator *actuators, size_t count,
                         void *context)
{
    planner *self = context;
    self->survey = 0;
    if (!self->offer_watch)
        self->offer_watch = ckit_watch_offers(role, on_offer, self);
    bell_ring(&self->news);
    if (is_superseded(self))
        return;
    ckit_pddl_error error;
    if (snapshot_take(&self->taken, &self->held, self->current, actuators, count, &error))
        self->search = job_start(self->given, &self->taken, &self->news, &error);
    if (self->search)
        return;
    snapshot_discard(&self->taken, self->kit);
    give_up(self, error.message);
}

static void survey(planner *self)
{
    self->survey = ckit_actuators(self->news.role, NULL, NULL, on_actuators, self);
    if (!self->survey)
        give_up(self, ckit_last_error(self->kit)->message);
}

static void begin_round(planner *self)
{
    aim *wanted = self->current = first_aim(self);
    if (!wanted)
        return;
    if (self->standing && wanted != self->standing)
        self->standing->plans = 0; /* to be put aside is no fault of its plans */
    if (wanted->cancelled)
        finish(self, wanted, CKIT_CANCELLED, NULL);
    else if (wanted->hopeless)
        give_up(self, "");
    else if (self->resting != wanted || self->resting_since != self->held.version)
        survey(self);
}

/* That there is no plan is no verdict while somebody is silent, or if the beliefs have moved on. */
static void go_without_plan(planner *self, const ckit_pddl_error *error)
{
    bool is_final = error->status != CKIT_PDDL_NO_PLAN;
    bool is_outdated = self->taken.version != self->held.version;
    if (!is_final && is_outdated && self->current->plans++ < self->given->max_replans)
        return;
    if (!is_final && self->held.incomplete) {
        rest(self);
        return;
    }
    const symbol *action = is_final ? NULL : snapshot_find_unoffered(&self->taken);
    ckit_pddl_error cause;
    error_set(&cause, error->status, "%s%s%s", error->message, action ? "; nobody offers " : "",
              action ? kit_name(action) : "");
    give_up(self, cause.message);
}

static void adopt(planner *self, const ckit_pddl_plan *plan)
{
    ckit_pddl_error error;
    int64_t replans = self->current->plans++, limit = self->given->max_replans;
    /* One more is allowed if it only finds that the goal holds after all. */
    if (replans > limit + (ckit_pddl_plan_length(plan) == 0))
        error_set(&error, CKIT_PDDL_GAVE_UP,
                  "the goal is not reached within max_replans, which is %" PRId64, limit);
    else
        self->run = execution_create(&self->held, self->current, &self->taken, plan, &error);
    if (!self->run)
        give_up(self, error.message);
}

static void attend_search(planner *self)
{
    if (is_superseded(self))
        job_interrupt(self->search);
    if (!job_is_over(self->search))
        return;
    ckit_pddl_error error;
    const ckit_pddl_plan *plan = job_result(self->search, &error);
    if (plan && !is_superseded(self))
        adopt(self, plan);
    else if (!is_superseded(self))
        go_without_plan(self, &error);
    job_free(self->search);
    self->search = NULL;
    snapshot_discard(&self->taken, self->kit);
}

/* The plan that has reached the standing goal is kept, to notice when that is undone. */
static void attend_execution(planner *self)
{
    aim *wanted = self->current;
    if (is_superseded(self))
        execution_halt(self->run);
    execution_state state = execution_advance(self->run);
    if (state == ACHIEVED && !wanted->instruction) {
        if (wanted->plans > 0)
            note(self, "achieved", wanted->goal);
        start_afresh(self, wanted);
    } else if (state != UNDER_WAY) {
        execution_free(self->run);
        self->run = NULL;
        if (state == ACHIEVED)
            finish(self, wanted, CKIT_DONE, NULL);
    }
}

static void think(ckit *kit, void *context)
{
    (void)kit;
    planner *self = context;
    self->news.timer = 0;
    if (self->held.unanswered > 0)
        return;
    if (self->search)
        attend_search(self);
    if (self->run)
        attend_execution(self);
    if (!self->survey && !self->search && !self->run)
        begin_round(self);
}

/* ---- The kit's calls ---- */

static const ckit_term *read_term(const planner *self, const ckit_config *node)
{
    return ckit_part_bind(self->part, ckit_config_term(self->given->mission, node));
}

/* The first of `tasks` that matches gives the goal. Else the task is `achieve`, and is its own. */
static const ckit_term *goal_of(const planner *self, const ckit_term *task, bool *together)
{
    for (size_t i = 0; i < self->given->task_count; i++) {
        const offered_task *offered = &self->given->tasks[i];
        const ckit_term *pattern = read_term(self, offered->pattern);
        if (!pattern || strcmp(ckit_name(pattern), ckit_name(task)) != 0)
            continue;
        const ckit_term *bindings = ckit_arity(pattern) ? ckit_match(self->kit, pattern, task)
                                                        : ckit_list(self->kit, 0, NULL);
        if (!bindings)
            continue;
        *together = offered->together;
        return ckit_substitute(self->kit, read_term(self, offered->goal), bindings);
    }
    return task;
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    planner *self = context;
    bool together = false;
    const ckit_term *goal = goal_of(self, instruction->task, &together);
    aim *wanted = goal ? malloc(sizeof *wanted) : NULL;
    if (!wanted) {
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL,
                    goal ? "out of memory" : ckit_last_error(self->kit)->message);
        return;
    }
    *wanted = (aim){.goal = ckit_keep(goal), .instruction = instruction->id, .together = together};
    aim **last = &self->instructions;
    while (*last)
        last = &(*last)->next;
    *last = wanted;
    bell_ring(&self->news);
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    (void)role;
    planner *self = context;
    aim *wanted = self->instructions;
    while (wanted && wanted->instruction != instruction)
        wanted = wanted->next;
    if (wanted && wanted != self->current) {
        finish(self, wanted, CKIT_CANCELLED, NULL);
    } else if (wanted) {
        wanted->cancelled = true;
        bell_ring(&self->news);
    }
}

static void on_destroy(void *context)
{
    planner *self = context;
    job_free(self->search);
    execution_free(self->run);
    snapshot_discard(&self->taken, self->kit);
    for (aim *wanted = self->instructions, *next; wanted; wanted = next) {
        next = wanted->next;
        free_aim(self, wanted);
    }
    if (self->standing)
        free_aim(self, self->standing);
    beliefs_close(&self->held);
    free(self);
}

static ckit_status make_offers(const planner *self)
{
    ckit_status status = ckit_part_offer(self->part, ckit_string(self->kit, ACHIEVE), NULL);
    for (size_t i = 0; status == CKIT_OK && i < self->given->task_count; i++) {
        const offered_task *offered = &self->given->tasks[i];
        status = ckit_part_offer(self->part, read_term(self, offered->pattern),
                                 &(ckit_offer_options){.together = offered->together});
    }
    return status;
}

static bool set_standing_goal(planner *self)
{
    const ckit_config *goal = self->given->goal;
    self->standing = calloc(1, sizeof *self->standing);
    if (self->standing && goal)
        self->standing->goal = ckit_keep(read_term(self, goal));
    return self->standing && (!goal || self->standing->goal);
}

ckit_status planner_create(ckit_mission *mission, void *context, ckit_part *part)
{
    static const ckit_role_table calls = {
        .size = sizeof calls, .instruct = on_instruct, .cancel = on_cancel, .destroy = on_destroy};
    const settings *given = context;
    planner *self = malloc(sizeof *self);
    if (!self)
        return CKIT_NO_MEMORY;
    *self = (planner){.given = given,
                      .kit = ckit_mission_kit(mission),
                      .part = part,
                      .news = {.role = ckit_part_role(part), .answer = think, .context = self}};
    ckit_part_plug(part, &calls, self);
    if ((given->goal || given->problem) && !set_standing_goal(self))
        return CKIT_NO_MEMORY;
    ckit_status status = beliefs_open(&self->held, given, part, &self->news);
    return status == CKIT_OK ? make_offers(self) : status;
}
