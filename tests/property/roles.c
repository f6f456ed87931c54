/* What a random role does with an instruction: take its time, go on for ever, or serve it with
 * actions of its own; and, in a storm, fail, refuse, and be slow to stop or to name a price. */
#include "scenario.h"

#include <math.h>
#include <string.h>

/* An instruction that a role holds or is pricing. */
struct duty {
    struct duty *next;
    struct player *player;
    ckit_id id, work, timer;
    ckit_share share;
    bool is_whole; /* it serves no other instruction, whose share it would inherit */
    const struct task *task;
    size_t steps_taken;
    bool together;
    unsigned helpers;     /* a bit for each agent that has done one of its steps */
    ckit_outcome outcome; /* that the timer reports */
    bool stopping, finished;
};

static const struct task {
    const char *name;
    bool endless;
    const char *steps[3];
} tasks[] = {
    {.name = "dig"},
    {.name = "haul"},
    {.name = "guard", .endless = true},
    {.name = "patrol", .endless = true},
    {.name = "fetch", .steps = {"dig(1)", "haul(1)"}},
    {.name = "settle", .steps = {"haul(2)", "guard(2)"}},
};

enum { PLAIN_TASKS = 4 };

const char *some_task_name(struct scenario *scenario)
{
    if (scenario->crowded && chance(scenario, 85))
        return chance(scenario, 70) ? "guard" : "haul";
    return tasks[below(scenario, has(scenario, SERVING) ? COUNT_OF(tasks) : PLAIN_TASKS)].name;
}

static bool misbehaves(struct scenario *scenario, enum feature feature, unsigned percent)
{
    return scenario->stormy && has(scenario, feature) && chance(scenario, percent);
}

static void later(struct duty *duty, ckit_time delay, ckit_timer_fn fn)
{
    ckit *kit = duty->player->scenario->kit;

    if (duty->timer)
        ckit_cancel(kit, duty->timer);
    duty->timer =
        ckit_after(kit, delay, &(ckit_timer_options){.role = duty->player->role}, fn, duty);
    require(duty->player->scenario, duty->timer, "set a timer");
}

static void finish(ckit *kit, void *context)
{
    struct duty *duty = context;

    (void)kit;
    if (duty->finished)
        return;
    duty->finished = true;
    require(duty->player->scenario,
            ckit_finish(duty->player->role, duty->id, duty->outcome, NULL, NULL) == CKIT_OK,
            "finish an instruction that is held");
}

static void finish_after(struct duty *duty, ckit_time delay, ckit_outcome outcome)
{
    duty->outcome = outcome;
    if (delay)
        later(duty, delay, finish);
    else
        finish(NULL, duty);
}

static void take_step(ckit *kit, void *context)
{
    struct duty *duty = context;
    const char *step = duty->task->steps[duty->steps_taken++];
    struct request *request = step ? begin_request(duty->player, WISH) : NULL;

    if (!request) {
        finish_after(duty, 0, CKIT_DONE);
        return;
    }
    request->serves = duty;
    request->id = ckit_act(duty->player->role, ckit_parse(kit, step),
                           &(ckit_act_options){.serves = duty->id}, on_report, request);
    /* The instruction may have been withdrawn, with its `cancel` call still to come. */
    request->over = !request->id;
    if (request->over)
        finish_after(duty, 0, CKIT_CANCELLED);
}

void note_together(struct scenario *scenario, ckit_id instruction)
{
    for (struct duty *duty = scenario->duties; duty; duty = duty->next)
        duty->together = duty->together || duty->id == instruction;
}

static void check_helpers(struct duty *duty, const ckit_term *by)
{
    unsigned helpers = 0;

    for (size_t i = 0; i < ckit_arity(by); i++)
        helpers |= 1U << (*ckit_name(ckit_arg(by, i)) - *agent_name(0));
    if (duty->together && duty->helpers && helpers & ~duty->helpers)
        fail(duty->player->scenario, "the actions for instruction %llu do not stay together",
             (unsigned long long)duty->id);
    duty->helpers = helpers;
}

void step_ended(struct duty *duty, const ckit_report *report)
{
    if (duty->stopping || duty->finished)
        return;
    if (report->outcome != CKIT_DONE) {
        finish_after(duty, 0, CKIT_FAILED);
        return;
    }
    check_helpers(duty, report->by);
    later(duty, some_time(duty->player->scenario), take_step);
}

static struct duty *new_duty(struct player *player, const ckit_role *role, ckit_id id)
{
    struct duty *duty = scenario_allocate(player->scenario, sizeof *duty);

    if (role != player->role)
        fail(player->scenario, "a destroyed role of %s is called", agent_name(player->agent));
    *duty = (struct duty){.player = player, .id = id};
    return duty;
}

static struct duty *held_duty(struct player *player, ckit_id id)
{
    struct duty *duty = player->scenario->duties;

    while (duty && (duty->id != id || duty->player != player))
        duty = duty->next;
    if (duty && !duty->finished && player->role)
        return duty;
    fail(player->scenario, "%s is called about instruction %llu, which it does not hold",
         agent_name(player->agent), (unsigned long long)id);
    return NULL;
}

static bool is_at_work(const struct duty *duty)
{
    return duty->player->role && !duty->stopping && !duty->finished;
}

/* Whether the duty's share begins where the whole does, or where another's ends. */
static bool follows_another(const struct duty *duties, const struct duty *duty)
{
    for (const struct duty *other = duties; other; other = other->next)
        if (other->work == duty->work && is_at_work(other) &&
            other->share.k * duty->share.n == (duty->share.k - 1) * other->share.n)
            return true;
    return duty->share.k == 1;
}

/* Only for endless tasks, because members that are done leave gaps. */
void check_shares(struct scenario *scenario)
{
    for (const struct duty *duty = scenario->duties; duty; duty = duty->next) {
        double covered = 0;

        if (!is_at_work(duty) || !duty->is_whole || !duty->task->endless)
            continue;
        for (const struct duty *other = scenario->duties; other; other = other->next)
            covered += other->work == duty->work && is_at_work(other) ? 1.0 / other->share.n : 0;
        if (fabs(covered - 1) > 1e-9 || !follows_another(scenario->duties, duty))
            fail(scenario, "the shares of %s (work %llu) do not tile it", duty->task->name,
                 (unsigned long long)duty->work);
    }
}

/* How far beyond `covered` the shares of the work that have been done reach. */
static double reach_of_done(const struct scenario *scenario, ckit_id work, double covered)
{
    double reach = covered;

    for (const struct duty *duty = scenario->duties; duty; duty = duty->next) {
        double end = (double)duty->share.k / duty->share.n;

        if (duty->work == work && duty->finished && duty->outcome == CKIT_DONE && end > reach &&
            (duty->share.k - 1.0) / duty->share.n <= covered)
            reach = end;
    }
    return reach;
}

void check_shares_are_done(struct scenario *scenario, ckit_id work)
{
    double covered = 0, reach;

    while ((reach = reach_of_done(scenario, work, covered)) > covered)
        covered = reach;
    if (covered < 1)
        fail(scenario, "work %llu is done, but nobody did the share that begins at %g",
             (unsigned long long)work, covered);
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    struct player *player = context;
    struct scenario *scenario = player->scenario;
    struct duty *duty = new_duty(player, role, instruction->id);

    if (!player->role)
        return;
    duty->next = scenario->duties;
    scenario->duties = duty;
    duty->task = tasks;
    while (strcmp(duty->task->name, ckit_name(instruction->task)) != 0)
        duty->task++;
    duty->work = instruction->work;
    duty->share = instruction->share;
    duty->is_whole = !has(scenario, SERVING) || ckit_as_int(ckit_arg(instruction->task, 0)) == 0;
    if (chance(scenario, 10))
        ckit_progress(role, duty->id, ckit_int(scenario->kit, 1));
    if (misbehaves(scenario, FAILURES, 15))
        finish_after(duty, some_time(scenario), CKIT_REFUSED);
    else if (misbehaves(scenario, FAILURES, 10))
        finish_after(duty, some_time(scenario), CKIT_FAILED);
    else if (duty->task->steps[0])
        take_step(scenario->kit, duty);
    else if (!duty->task->endless)
        finish_after(duty, some_time(scenario), CKIT_DONE);
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    struct player *player = context;
    struct scenario *scenario = player->scenario;
    struct duty *duty = held_duty(player, instruction);

    (void)role;
    if (!duty)
        return;
    if (duty->stopping)
        fail(scenario, "%s is asked twice to stop", agent_name(player->agent));
    duty->stopping = true;
    ckit_cancel(scenario->kit, duty->timer);
    finish_after(duty, misbehaves(scenario, SLOW_STOPS, 70) ? some_time(scenario) : 0,
                 CKIT_CANCELLED);
}

static void on_kill(ckit_role *role, ckit_id instruction, void *context)
{
    struct player *player = context;
    struct duty *duty = held_duty(player, instruction);

    (void)role;
    if (duty && chance(player->scenario, 40))
        finish_after(duty, 0, CKIT_CANCELLED);
}

static void on_share(ckit_role *role, ckit_id instruction, ckit_share share, void *context)
{
    struct duty *duty = held_duty(context, instruction);

    (void)role;
    if (duty)
        duty->share = share;
}

static void quote(ckit *kit, void *context)
{
    struct duty *duty = context;

    (void)kit;
    ckit_quote(duty->player->role, duty->id, below(duty->player->scenario, 4));
}

static void on_price(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    struct player *player = context;
    struct scenario *scenario = player->scenario;
    struct duty *duty = new_duty(player, role, instruction->id);

    if (!player->role || misbehaves(scenario, FAILURES, 5))
        return;
    if (chance(scenario, 70))
        quote(scenario->kit, duty);
    else
        later(duty, some_time(scenario), quote);
}

const ckit_role_table role_table = {.size = sizeof role_table,
                                    .instruct = on_instruct,
                                    .cancel = on_cancel,
                                    .kill = on_kill,
                                    .share = on_share,
                                    .price = on_price,
                                    .message = on_message,
                                    .undelivered = on_undelivered};
