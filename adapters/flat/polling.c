/* One instance is kept for each binding of `when` that has ever held. */
#include "polling.h"

#define CYCLE CKIT_MILLISECONDS(100)

struct poll {
    struct stage *stage;
    ckit_role *role;
    const ckit_term *task, *when, *until;
    ckit_goal_options options; /* without the conditions */
    struct instance *instances;
    uint64_t answers;
};

struct instance {
    struct instance *next;
    struct poll *poll;
    const ckit_term *bindings;
    uint64_t absent_from; /* the first answer after those that it was in */
    bool wanted;
    ckit_id goal;
};

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    struct instance *instance = context;

    (void)role;
    (void)report;
    instance->wanted = false;
    instance->goal = 0;
}

static void begin(struct instance *instance)
{
    const struct poll *poll = instance->poll;
    const ckit_term *task = ckit_substitute(poll->stage->kit, poll->task, instance->bindings);

    instance->goal = ckit_goal(poll->role, task, &poll->options, on_report, instance);
    stage_check(poll->stage, instance->goal);
}

static void ask(const struct poll *poll, const ckit_term *condition, ckit_answer_fn fn,
                void *context)
{
    stage_check(poll->stage,
                ckit_ask(poll->role, condition, &(ckit_ask_options){.fresh = true}, fn, context));
}

static void on_until(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct instance *instance = context;

    if (answer->truth == CKIT_TRUE && instance->goal)
        ckit_cancel(ckit_role_kit(role), instance->goal);
    else if (answer->truth == CKIT_TRUE)
        instance->wanted = false;
    else if (instance->wanted && !instance->goal)
        begin(instance);
}

static void ask_until(struct instance *instance)
{
    const struct poll *poll = instance->poll;

    ask(poll, ckit_substitute(poll->stage->kit, poll->until, instance->bindings), on_until,
        instance);
}

static void note_solution(struct poll *poll, const ckit_term *bindings)
{
    struct instance *instance = poll->instances;

    while (instance && ckit_compare(instance->bindings, bindings) != 0)
        instance = instance->next;
    if (!instance) {
        if (!(instance = NEW(poll->stage, struct instance)))
            return;
        *instance = (struct instance){poll->instances, poll, ckit_keep(bindings), 0, false, 0};
        poll->instances = instance;
    }
    if (instance->absent_from < poll->answers && !instance->wanted) {
        instance->wanted = true;
        (poll->until ? ask_until : begin)(instance);
    }
    instance->absent_from = poll->answers + 1;
}

static void on_when(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct poll *poll = context;

    (void)role;
    poll->answers++;
    for (size_t i = 0; i < answer->count; i++)
        if (holds(answer, &answer->solutions[i]))
            note_solution(poll, answer->solutions[i].bindings);
}

static void cycle(ckit *kit, void *context)
{
    struct poll *poll = context;
    ckit_timer_options timer = {.role = poll->role, .background = true};

    if (poll->when)
        ask(poll, poll->when, on_when, poll);
    for (struct instance *instance = poll->instances; instance; instance = instance->next)
        if (instance->goal && poll->until)
            ask_until(instance);
    stage_check(poll->stage, ckit_after(kit, CYCLE, &timer, cycle, poll));
}

ckit_status poll_goal(struct stage *stage, ckit_role *role, const ckit_term *task,
                      const ckit_goal_options *options)
{
    struct poll *poll = NEW(stage, struct poll);
    const ckit_term *no_bindings = ckit_list(stage->kit, 0, NULL);

    if (!poll || !stage_check(stage, no_bindings))
        return stage->failure;
    *poll = (struct poll){.stage = stage,
                          .role = role,
                          .task = ckit_keep(task),
                          .when = ckit_keep(options->when),
                          .until = ckit_keep(options->until),
                          .options = *options};
    poll->options.when = poll->options.until = NULL;
    if (!poll->when) {
        poll->answers++;
        note_solution(poll, no_bindings);
    }
    cycle(stage->kit, poll);
    return stage->failure;
}
