/* Roles that follow the script in their `struct body`, and the agents around them. */
#include "fixture.h"

#include <stdio.h>

struct duty {
    struct duty *next;
    struct body *body;
    ckit_id id, timer;
    char task[TEXT_SIZE];
    size_t steps_taken;
    ckit_outcome outcome;
    bool stopping, over;
};

static struct duty *find_duty(const struct body *body, ckit_id id)
{
    struct duty *duty = body->duties;

    while (duty && (duty->id != id || duty->over))
        duty = duty->next;
    cr_assert_not_null(duty, "a role is called about an instruction that it does not hold");
    return duty;
}

static void after(struct duty *duty, double seconds, ckit_timer_fn fn)
{
    ckit_timer_options options = {.role = duty->body->role};

    ckit_cancel(kit, duty->timer);
    duty->timer = seconds > 0 ? ckit_after(kit, CKIT_SECONDS(seconds), &options, fn, duty) : 0;
    if (!duty->timer)
        fn(kit, duty);
}

static void finish(ckit *owner, void *context)
{
    struct duty *duty = context;
    struct body *body = duty->body;

    duty->over = true;
    body->ended_at = now();
    assert_ok(ckit_finish(body->role, duty->id, duty->outcome,
                          body->result ? ckit_parse(owner, body->result) : NULL, body->reason));
}

static void take_step(ckit *owner, void *context);

static void on_step_report(ckit_role *planner, const ckit_report *report, void *context)
{
    struct duty *duty = context;

    (void)planner;
    if (duty->stopping || duty->over)
        return;
    if (report->outcome != CKIT_DONE)
        duty->outcome = CKIT_FAILED;
    after(duty, duty->body->pause, report->outcome == CKIT_DONE ? take_step : finish);
}

static void take_step(ckit *owner, void *context)
{
    struct duty *duty = context;
    const char *step = duty->body->steps[duty->steps_taken++];

    if (step)
        cr_assert(ckit_act(duty->body->role, ckit_parse(owner, step),
                           &(ckit_act_options){.serves = duty->id}, on_step_report, duty));
    else
        finish(owner, duty);
}

static void on_instruct(ckit_role *holder, const ckit_instruction *instruction, void *context)
{
    struct body *body = context;
    struct duty *duty = allocate(sizeof *duty);

    (void)holder;
    *duty = (struct duty){body->duties, body, instruction->id, .outcome = body->outcome};
    ckit_format(instruction->task, duty->task, sizeof duty->task);
    body->duties = duty;
    body->starts++;
    body->started_at = now();
    body->last = *instruction;
    snprintf(body->origin, sizeof body->origin, "%s", instruction->origin);
    if (body->steps[0])
        take_step(kit, duty);
    else if (body->takes > 0)
        after(duty, body->takes, finish);
}

static void on_cancel(ckit_role *holder, ckit_id instruction, void *context)
{
    struct body *body = context;
    struct duty *duty = find_duty(body, instruction);

    (void)holder;
    body->cancels++;
    duty->stopping = true;
    duty->outcome = CKIT_CANCELLED;
    after(duty, body->stops_in, finish);
}

static void on_kill(ckit_role *holder, ckit_id instruction, void *context)
{
    struct body *body = context;

    (void)holder;
    body->kills++;
    if (body->killable)
        after(find_duty(body, instruction), 0, finish);
}

static void on_share(ckit_role *holder, ckit_id instruction, ckit_share share, void *context)
{
    struct body *body = find_duty(context, instruction)->body;

    (void)holder;
    body->share_changes++;
    body->last.share = share;
}

static void quote(ckit *owner, void *context)
{
    struct duty *duty = context;

    (void)owner;
    ckit_quote(duty->body->role, duty->id, duty->body->price);
}

static void on_price(ckit_role *holder, const ckit_instruction *instruction, void *context)
{
    struct body *body = context;
    struct duty *duty = allocate(sizeof *duty);

    (void)holder;
    *duty = (struct duty){.body = body, .id = instruction->id};
    body->quotes++;
    after(duty, body->quotes_in, quote);
}

static void on_destroy(void *context)
{
    ((struct body *)context)->destroyed++;
}

struct body *role(ckit_agent *owner, const char *name, uint32_t slots)
{
    static const ckit_role_table table = {.size = sizeof table,
                                          .instruct = on_instruct,
                                          .cancel = on_cancel,
                                          .kill = on_kill,
                                          .share = on_share,
                                          .price = on_price,
                                          .destroy = on_destroy};
    struct body *body = allocate(sizeof *body);

    body->agent = owner;
    body->role = ckit_role_create(
        owner,
        &(ckit_role_options){.name = name, .table = &table, .context = body, .slots = slots});
    cr_assert_not_null(body->role, "%s", ckit_last_error(kit)->message);
    return body;
}

struct body *agent(const char *name, const struct body *group)
{
    ckit_agent *created = ckit_agent_create(kit, name, NULL);

    cr_assert_not_null(created, "%s", ckit_last_error(kit)->message);
    if (group)
        assert_ok(ckit_add_member(group->agent, created));
    return role(created, NULL, 0);
}

struct body *worker(const char *name, const struct body *group, const char *task)
{
    struct body *body = agent(name, group);

    offer(body, task, (ckit_offer_options){0});
    return body;
}

struct body **army(const struct body *top, size_t groups, size_t size)
{
    struct body **individuals = allocate(groups * size * sizeof(struct body *));
    const struct body *group = NULL;
    char name[32];

    for (size_t i = 0; i < groups * size; i++) {
        snprintf(name, sizeof name, "G%zu", i / size);
        group = i % size ? group : agent(name, top);
        snprintf(name, sizeof name, "R%zu", i);
        individuals[i] = agent(name, group);
    }
    return individuals;
}

void offer(const struct body *body, const char *task, ckit_offer_options options)
{
    assert_ok(ckit_offer(body->role, term("%s", task), &options));
}

void team(const struct body *group, const char *task, uint32_t min, uint32_t max)
{
    assert_ok(ckit_set_team(group->agent, task, (ckit_team){min, max}));
}

const char *doing(const struct body *body)
{
    char *text = allocate(TEXT_SIZE);

    for (const struct duty *duty = body->duties; duty; duty = duty->next)
        if (!duty->over)
            append(text, ", ", "%s", duty->task);
    return text;
}
