/* The Execution interface: checks arguments, and makes the arbitrator's local calls. */
#include <inttypes.h>
#include <math.h>

#include "execution/goal.h"
#include "execution/resync.h"
#include "execution/slots.h"
#include "execution/survey.h"
#include "execution/team.h"
#include "request.h"
#include "require.h"

#define DEFAULT_STOP_LIMIT CKIT_SECONDS(5)

/* ---- Doing what others ask ---- */

static bool check_offer(const ckit_role *role, const ckit_offer_options *options)
{
    ckit *kit = role->kit;

    if (!ROLE_FUNCTION(role, instruct))
        return FAIL(kit, CKIT_INVALID, "a role that offers needs an `instruct` function");
    if (options->pricing > CKIT_PRICE_ASK)
        return FAIL(kit, CKIT_INVALID, "there is no pricing numbered %d", (int)options->pricing);
    if (options->pricing == CKIT_PRICE_ASK && !ROLE_FUNCTION(role, price))
        return FAIL(kit, CKIT_INVALID, "a role that is asked its price needs a `price` function");
    if (options->pricing == CKIT_PRICE_FIXED && !isfinite(options->price))
        return FAIL(kit, CKIT_INVALID, "a fixed price must be finite");
    return require_duration(kit, options->stop_limit, "`stop_limit`");
}

static bool offer(ckit_role *role, const ckit_term *pattern, const ckit_offer_options *options)
{
    if (!require_pattern(role->kit, pattern, "an offer") || !check_offer(role, options))
        return false;
    slots_offer(&role->role,
                &(struct ability){
                    .pattern = pattern,
                    .pricing = options->pricing,
                    .price = options->pricing == CKIT_PRICE_FIXED ? options->price : 0,
                    .stop_limit = options->stop_limit ? options->stop_limit : DEFAULT_STOP_LIMIT,
                    .together = options->together,
                });
    return true;
}

ckit_status ckit_offer(ckit_role *role, const ckit_term *pattern, const ckit_offer_options *options)
{
    RETURN_STATUS(role->kit, offer(role, pattern, options ? options : &(ckit_offer_options){0}));
}

static bool withdraw(ckit_role *role, const ckit_term *pattern)
{
    return require_pattern(role->kit, pattern, "an offer") &&
           (slots_withdraw(role->role.slots, pattern) ||
            FAIL(role->kit, CKIT_NOT_FOUND, "%s does not offer %s", brief(role->role.name).text,
                 brief(pattern).text));
}

ckit_status ckit_withdraw(ckit_role *role, const ckit_term *pattern)
{
    RETURN_STATUS(role->kit, withdraw(role, pattern));
}

static bool not_held(const ckit_role *role, ckit_id instruction)
{
    return FAIL(role->kit, CKIT_NOT_FOUND, "%s does not hold instruction %" PRIu64 ", or no longer",
                brief(role->role.name).text, instruction);
}

/* The kit cannot tell a late quote from a wrong id, and both are harmless. */
static bool quote(ckit_role *role, ckit_id instruction, double price)
{
    slots_quote(role->role.slots, instruction, isfinite(price), price);
    return true;
}

ckit_status ckit_quote(ckit_role *role, ckit_id instruction, double price)
{
    RETURN_STATUS(role->kit, quote(role, instruction, price));
}

static bool progress(ckit_role *role, ckit_id instruction, const ckit_term *value)
{
    return require_value(role->kit, value, "a progress value") &&
           (slots_progress(role->role.slots, instruction, value) || not_held(role, instruction));
}

ckit_status ckit_progress(ckit_role *role, ckit_id instruction, const ckit_term *value)
{
    RETURN_STATUS(role->kit, progress(role, instruction, value));
}

static bool finish(ckit_role *role, ckit_id instruction, struct ending ending, const char *reason)
{
    ckit *kit = role->kit;

    if (!ckit_outcome_name(ending.outcome))
        return FAIL(kit, CKIT_INVALID, "there is no outcome numbered %d", (int)ending.outcome);
    if (ending.outcome == CKIT_DONE && !require_intended(kit, ending.result))
        return false;
    if (ending.result && !require_value(kit, ending.result, "a result"))
        return false;
    ending.reason = reason ? require_text(kit, reason, "a reason") : NULL;
    if (reason && !ending.reason)
        return false;
    return slots_finish(role->role.slots, instruction, ending) || not_held(role, instruction);
}

ckit_status ckit_finish(ckit_role *role, ckit_id instruction, ckit_outcome outcome,
                        const ckit_term *result, const char *reason)
{
    RETURN_STATUS(role->kit, finish(role, instruction,
                                    (struct ending){.outcome = outcome, .result = result}, reason));
}

ckit_time ckit_lease_left(const ckit_role *role, ckit_id instruction)
{
    if (kit_store(role->kit)->exhausted || !slots_is_doing(role->role.slots, instruction))
        return 0;

    ckit_time ends = resync_lease_end(instruction_find(role->role.arbitrator, instruction));
    ckit_time now = ckit_now(role->kit);
    return ends == CKIT_FOREVER ? ends : ends - time_earlier(ends, now);
}

/* ---- Having things done ---- */

static bool read_wish(ckit_role *role, const ckit_act_options *options, struct wish *wish)
{
    ckit *kit = role->kit;

    wish->actor = role->role.name;
    wish->priority = options->priority;
    wish->timeout = options->timeout;
    wish->once = options->once;
    wish->offline = options->offline;
    wish->escalate = options->escalate;
    if (options->priority < CKIT_MIN_PRIORITY || options->priority > CKIT_MAX_PRIORITY)
        return FAIL(kit, CKIT_INVALID, "a priority must be from %d to %d", CKIT_MIN_PRIORITY,
                    CKIT_MAX_PRIORITY);
    if (options->actuator && options->prefer)
        return FAIL(kit, CKIT_INVALID, "give `actuator` or `prefer`, not both");
    if (wish->upward && (options->actuator || options->prefer))
        return FAIL(kit, CKIT_INVALID, "a desire cannot have `actuator` or `prefer`");
    return require_duration(kit, options->timeout, "`timeout`") &&
           optional_name(kit, options->actuator, "`actuator`", &wish->actuator) &&
           optional_name(kit, options->prefer, "`prefer`", &wish->prefer);
}

static ckit_id await_reports(ckit_role *role, enum request_kind kind, ckit_report_fn fn,
                             ckit_progress_fn on_progress, void *context)
{
    struct request *request = request_create(role->kit, role, kind, context);

    request->report.fn = fn;
    request->report.progress = on_progress;
    return request->id;
}

static ckit_id act(ckit_role *role, const ckit_term *task, const ckit_act_options *options,
                   bool upward, ckit_report_fn fn, void *context)
{
    const ckit_act_options defaults = {0};
    struct wish wish = {.upward = upward};

    options = options ? options : &defaults;
    if (!require_key(role->kit, task, "a task") || !read_wish(role, options, &wish))
        return 0;
    if (options->serves && !slots_is_doing(role->role.slots, options->serves))
        return not_held(role, options->serves);
    if (hosts_are_congested(&role->kit->hosts, role->role.arbitrator))
        return FAIL(role->kit, CKIT_BUSY, "too much is waiting to be sent to another host");

    ckit_id id = await_reports(role, REQUEST_ACTION, fn, options->progress, context);
    owner_act(&role->role, id, task, &wish,
              instruction_find(role->role.arbitrator, options->serves));
    return id;
}

ckit_id ckit_act(ckit_role *role, const ckit_term *task, const ckit_act_options *options,
                 ckit_report_fn fn, void *context)
{
    RETURN_ID(role->kit, act(role, task, options, false, fn, context));
}

ckit_id ckit_desire(ckit_role *role, const ckit_term *task, const ckit_act_options *options,
                    ckit_report_fn fn, void *context)
{
    RETURN_ID(role->kit, act(role, task, options, true, fn, context));
}

static bool check_form(ckit *kit, const ckit_term *task, const ckit_goal_options *options)
{
    const ckit_act_options *act = &options->act;

    if (!options->form.min && !options->form.max)
        return true;
    if (act->actuator || act->prefer || act->escalate || act->offline)
        return FAIL(kit, CKIT_INVALID,
                    "`form` cannot go with `actuator`, `prefer`, `escalate` or `offline`");
    return require_team(kit, options->form, task);
}

static bool set_share(ckit_role *role, ckit_id action, ckit_share share)
{
    const struct request *request = request_find(role->kit, action);
    bool is_own = request && request->kind == REQUEST_ACTION && request->role == role;
    struct work *work = is_own ? work_find(role->role.arbitrator, action) : NULL;

    if (share.k < 1 || share.k > share.n)
        return FAIL(role->kit, CKIT_INVALID, "a share's `k` must be from 1 to its `n`");
    if (!work)
        return FAIL(role->kit, CKIT_NOT_FOUND, "%s has no action %" PRIu64 ", or no longer",
                    brief(role->role.name).text, action);
    work->charge.share = share;
    team_reshare(work);
    return true;
}

ckit_status ckit_set_share(ckit_role *role, ckit_id action, ckit_share share)
{
    RETURN_STATUS(role->kit, set_share(role, action, share));
}

static bool check_goal(ckit *kit, const ckit_term *task, const ckit_goal_options *options)
{
    struct bindings bound = {0};

    if (!require_intended(kit, options->when) || !require_intended(kit, options->until) ||
        !require_pattern(kit, task, "a task") ||
        (options->when && !require_condition(kit, options->when, &bound)))
        return false;

    const ckit_term *unbound = first_unbound(&bound, task);
    if (unbound)
        return FAIL(kit, CKIT_INVALID, "%s has no value in the task %s: `when` must bind it",
                    brief(unbound).text, brief(task).text);
    if (options->act.serves)
        return FAIL(kit, CKIT_INVALID, "a goal cannot have `serves`");
    return (!options->until || require_condition(kit, options->until, &bound)) &&
           require_duration(kit, options->retry, "`retry`") && check_form(kit, task, options);
}

static ckit_id set_goal(ckit_role *role, const ckit_term *task, const ckit_goal_options *options,
                        ckit_report_fn fn, void *context)
{
    struct wish wish = {.retry = options->retry, .form = options->form};

    if (!check_goal(role->kit, task, options) || !read_wish(role, &options->act, &wish))
        return 0;

    ckit_id id = await_reports(role, REQUEST_GOAL, fn, options->act.progress, context);
    goal_start(role->role.arbitrator, id, task, options->when, options->until, &wish);
    return id;
}

ckit_id ckit_goal(ckit_role *role, const ckit_term *task, const ckit_goal_options *options,
                  ckit_report_fn fn, void *context)
{
    RETURN_ID(role->kit,
              set_goal(role, task, options ? options : &(ckit_goal_options){0}, fn, context));
}

static bool cancel_task(ckit *kit, ckit_agent *agent, const ckit_term *pattern)
{
    return require_pattern(kit, pattern, "a task") &&
           (owners_cancel(&agent->arbitrator, pattern) ||
            FAIL(kit, CKIT_NOT_FOUND, "%s does not want %s", brief(agent->arbitrator.name).text,
                 brief(pattern).text));
}

ckit_status ckit_cancel_task(ckit_agent *agent, const ckit_term *pattern)
{
    RETURN_STATUS(ckit_agent_kit(agent), cancel_task(guarded, agent, pattern));
}

static ckit_id list_actuators(ckit_role *role, const ckit_term *task,
                              const ckit_actuators_options *options, ckit_actuators_fn fn,
                              void *context)
{
    if (task ? !require_key(role->kit, task, "a task") : !require_intended(role->kit, task))
        return 0;
    if (!fn)
        return FAIL(role->kit, CKIT_INVALID, "a function to take the actuators is required");

    ckit_id serves = options ? options->serves : 0;
    const struct charge *served = slots_charge(role->role.slots, serves);
    if (serves && !served)
        return not_held(role, serves);

    struct request *request = request_create(role->kit, role, REQUEST_ACTUATORS, context);
    request->actuators = fn;
    survey_start(role->role.arbitrator, request->id, role->role.name, task, served);
    return request->id;
}

ckit_id ckit_actuators(ckit_role *role, const ckit_term *task,
                       const ckit_actuators_options *options, ckit_actuators_fn fn, void *context)
{
    RETURN_ID(role->kit, list_actuators(role, task, options, fn, context));
}

static ckit_id watch_offers(ckit_role *role, ckit_offers_fn fn, void *context)
{
    if (!fn)
        return FAIL(role->kit, CKIT_INVALID, "a function to hear of the offer is required");

    struct request *request = request_create(role->kit, role, REQUEST_OFFER, context);
    request->offer.fn = fn;
    request->offer.wait.request = request->id;
    list_add(&execution_of(role->role.arbitrator)->offer_waits, &request->offer.wait.node);
    return request->id;
}

ckit_id ckit_watch_offers(ckit_role *role, ckit_offers_fn fn, void *context)
{
    RETURN_ID(role->kit, watch_offers(role, fn, context));
}
