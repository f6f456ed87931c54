/* Random actions, desires, goals and cancels, and the rule that a request completes just once. */
#include "scenario.h"

#include <inttypes.h>

struct request *begin_request(struct player *player, int kind)
{
    struct scenario *scenario = player->scenario;

    if (scenario->request_count == MAX_REQUESTS)
        return NULL;
    scenario->requests[scenario->request_count] = (struct request){.player = player, .kind = kind};
    return &scenario->requests[scenario->request_count++];
}

void note_callback(struct request *request, const ckit_role *role)
{
    struct scenario *scenario = request->player->scenario;

    if (!request->id)
        fail(scenario, "a request calls back from inside its call, or though it was refused");
    else if (request->over || role != request->player->role)
        fail(scenario, "request %" PRIu64 " calls back after it, or its role, ended", request->id);
    request->over = request->kind == ASK || request->kind == WISH;
}

void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    struct request *request = context;
    struct scenario *scenario = request->player->scenario;

    note_callback(request, role);
    if (report->id != request->id)
        fail(scenario, "request %" PRIu64 " gets the report of another", request->id);
    if (report->outcome == CKIT_DONE && ckit_arity(report->by) == 0)
        fail(scenario, "request %" PRIu64 " is done by nobody", request->id);
    if (report->outcome == CKIT_DONE && !request->serves)
        check_shares_are_done(scenario, report->work);
    if (request->serves && request->player->role)
        step_ended(request->serves, report);
    if (scenario->stormy && has(scenario, REENTRY) && chance(scenario, 40))
        change_something(scenario);
}

static const char *some_actuator(struct scenario *scenario)
{
    return chance(scenario, 15) ? "r1" : agent_name(below(scenario, scenario->agent_count));
}

static ckit_act_options some_options(struct scenario *scenario, bool goes_up)
{
    ckit_act_options options = {.priority = (int32_t)below(scenario, 4) - 1};

    options.once = chance(scenario, 15);
    options.offline = has(scenario, OFFLINE) && chance(scenario, 25);
    if (chance(scenario, 10))
        options.timeout = 1 + some_time(scenario);
    if (goes_up)
        return options;
    if (has(scenario, ACTUATORS) && chance(scenario, 50))
        options.prefer = some_actuator(scenario);
    else if (has(scenario, ACTUATORS) && chance(scenario, 30))
        options.actuator = some_actuator(scenario);
    else
        options.escalate = has(scenario, DESIRES) && chance(scenario, 30);
    return options;
}

static ckit_id set_goal(struct request *request, const char *task)
{
    struct scenario *scenario = request->player->scenario;
    ckit_goal_options options = {.act = some_options(scenario, false)};

    if (has(scenario, COALITIONS) && chance(scenario, 30))
        options = (ckit_goal_options){.form = {1 + below(scenario, 2), 2 + below(scenario, 2)},
                                      .act.priority = options.act.priority};
    /* With a timeout as well, a goal could be tried again for ever. With serving too. */
    if (!options.act.timeout && !has(scenario, SERVING) && chance(scenario, 30))
        options.retry = 1 + some_time(scenario);
    if (!has(scenario, KNOWLEDGE) || chance(scenario, 60))
        return ckit_goal(request->player->role, term(scenario, "%s(%u)", task, below(scenario, 3)),
                         &options, on_report, request);
    request->kind = STANDING_GOAL;
    options.when = term(scenario, "any(?x)");
    options.until = chance(scenario, 70) ? term(scenario, "not any(?x)") : NULL;
    return ckit_goal(request->player->role, term(scenario, "%s(?x)", task), &options, on_report,
                     request);
}

void want_something(struct player *player)
{
    struct scenario *scenario = player->scenario;
    struct request *request = begin_request(player, WISH);
    const char *name = some_task_name(scenario);
    const ckit_term *task = term(scenario, "%s(%u)", name, below(scenario, 3));
    bool goes_up = has(scenario, DESIRES) && chance(scenario, 25);
    ckit_act_options options = some_options(scenario, goes_up);

    if (!request)
        return;
    if (goes_up)
        request->id = ckit_desire(player->role, task, &options, on_report, request);
    else if (chance(scenario, 40))
        request->id = ckit_act(player->role, task, &options, on_report, request);
    else
        request->id = set_goal(request, name);
    require(scenario, request->id, "want a task");
}

static void cancel(struct request *request)
{
    struct scenario *scenario = request->player->scenario;
    ckit_status status;

    if (request->over || request->kind == ASK || !can_act(request->player))
        return;
    status = ckit_cancel(scenario->kit, request->id);
    require(scenario, status == CKIT_OK || (status == CKIT_NOT_FOUND && request->kind != WATCH),
            "cancel");
    request->over = request->kind == WATCH;
}

/* Recent requests are the likeliest to be caught half way. */
void cancel_something(struct player *player)
{
    struct scenario *scenario = player->scenario;
    size_t count = scenario->request_count;
    size_t back = below(scenario, chance(scenario, 40) ? 2 : count);

    if (chance(scenario, 15))
        ckit_cancel_task(scenario->agents[player->agent],
                         term(scenario, "%s", some_task_name(scenario)));
    else if (back < count)
        cancel(&scenario->requests[count - 1 - back]);
}

void cancel_everything(struct scenario *scenario)
{
    for (size_t i = 0; i < scenario->request_count; i++)
        cancel(&scenario->requests[i]);
}

void check_requests_are_over(struct scenario *scenario)
{
    for (size_t i = 0; i < scenario->request_count; i++) {
        const struct request *request = &scenario->requests[i];

        if (!request->over && request->kind != STANDING_GOAL && request->player->role)
            fail(scenario, "request %" PRIu64 " never completes", request->id);
    }
}
