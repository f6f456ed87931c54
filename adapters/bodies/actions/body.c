/* Does a role's actions: waits out the simulated ones, and runs the commands. */
#include "command.h"
#include "repertoire.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct body {
    const action_set *set;
    ckit_part *part;
    repertoire *known; /* from its first instruction on */
    struct activity *activities;
    void *by_instruction; /* the same, for tsearch() */
} body;

/* An instruction that is being carried out. */
typedef struct activity {
    struct activity *next, **link;
    body *body;
    const action *action;
    const ckit_term *bindings; /* kept; may be NULL */
    ckit_id instruction, timer;
    command *command;
    bool stopping;
} activity;

static ckit *kit_of(const body *doer)
{
    return ckit_mission_kit(doer->set->mission);
}

static int compare_activities(const void *left, const void *right)
{
    const activity *a = left, *b = right;
    return (a->instruction > b->instruction) - (a->instruction < b->instruction);
}

static activity *find_activity(const body *doer, ckit_id instruction)
{
    activity *const *found =
        tfind(&(activity){.instruction = instruction}, &doer->by_instruction, compare_activities);
    return found ? *found : NULL;
}

/* ---- Ending ---- */

static void discard(activity *doing)
{
    tdelete(doing, &doing->body->by_instruction, compare_activities);
    *doing->link = doing->next;
    if (doing->next)
        doing->next->link = doing->link;
    ckit_release(kit_of(doing->body), doing->bindings);
    free(doing);
}

static void finish(activity *doing, ckit_outcome outcome, const char *reason)
{
    const body *doer = doing->body;
    char refusal[sizeof(ckit_error)];
    if (outcome == CKIT_DONE &&
        ckit_part_update(doer->part, doing->action->node, doing->bindings) != CKIT_OK) {
        outcome = CKIT_FAILED;
        snprintf(refusal, sizeof refusal, "%s", ckit_last_error(kit_of(doer))->message);
        reason = refusal;
    }
    ckit_id instruction = doing->instruction;
    discard(doing);
    ckit_finish(ckit_part_role(doer->part), instruction, outcome, NULL, reason);
}

/* ---- Simulated actions ---- */

static void on_time_up(ckit *kit, void *context)
{
    (void)kit;
    activity *doing = context;
    if (doing->stopping)
        finish(doing, CKIT_CANCELLED, NULL);
    else if (doing->action->fails)
        finish(doing, CKIT_FAILED, "the action is set to fail");
    else
        finish(doing, CKIT_DONE, NULL);
}

static void end_after(activity *doing, ckit_time delay)
{
    ckit *kit = kit_of(doing->body);
    ckit_timer_options options = {.role = ckit_part_role(doing->body->part)};
    if (doing->timer)
        ckit_cancel(kit, doing->timer);
    doing->timer = delay == CKIT_FOREVER ? 0 : ckit_after(kit, delay, &options, on_time_up, doing);
    if (!doing->timer && delay != CKIT_FOREVER)
        finish(doing, CKIT_FAILED, "out of memory");
}

/* ---- Commands ---- */

static void on_command_ended(const command_result *result, void *context)
{
    activity *doing = context;
    if (doing->stopping) /* a program that handles SIGTERM often exits with 0 */
        finish(doing, CKIT_CANCELLED, NULL);
    else if (result->succeeded)
        finish(doing, CKIT_DONE, NULL);
    else
        finish(doing, CKIT_FAILED, result->reason);
}

/* The words of `run` and then the task's arguments: a string as it is, any other as a term's text.
 * The caller frees the array. */
static char **list_arguments(ckit *kit, const ckit_config *run, const ckit_term *task)
{
    size_t words = ckit_config_count(run);
    char **arguments = calloc(words + ckit_arity(task) + 1, sizeof *arguments);
    if (!arguments)
        return NULL;
    for (size_t i = 0; i < words; i++)
        arguments[i] = (char *)ckit_config_text(ckit_config_item(run, i));
    for (size_t i = 0; i < ckit_arity(task); i++) {
        const ckit_term *argument = ckit_arg(task, i);
        bool is_string = ckit_kind_of(argument) == CKIT_STRING;
        arguments[words + i] = (char *)(is_string ? ckit_name(argument) : ckit_text(kit, argument));
        if (!is_string && !*arguments[words + i]) {
            free(arguments);
            return NULL;
        }
    }
    return arguments;
}

/* In the simulator the clock stands still while the command runs, so that runs repeat. */
static void run_command(activity *doing, const ckit_term *task)
{
    ckit *kit = kit_of(doing->body);
    command_spec spec = {.arguments = list_arguments(kit, doing->action->run, task),
                         .folder = ckit_mission_folder(doing->body->set->mission),
                         .stop_limit = doing->action->offer.stop_limit};
    command_result result = {.reason = "out of memory"};
    if (spec.arguments && ckit_loop_of(kit))
        doing->command = command_start(ckit_loop_of(kit), &spec, on_command_ended, doing, &result);
    else if (spec.arguments)
        result = command_run(&spec);
    free(spec.arguments);
    if (!doing->command)
        on_command_ended(&result, doing);
}

/* ---- The kit's calls ---- */

static const ckit_term *pattern_of(const body *doer, const action *offered)
{
    return ckit_part_bind(doer->part, ckit_config_term(doer->set->mission, offered->pattern));
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    body *doer = context;
    const ckit_term *bindings = NULL;
    if (!doer->known)
        doer->known = actions_learn(doer->set, doer->part);
    const action *chosen =
        doer->known ? actions_choose(doer->known, instruction->task, &bindings) : NULL;
    activity *doing = chosen ? malloc(sizeof *doing) : NULL;
    if (doing)
        doing->instruction = instruction->id;
    /* The kit sends only what was offered, so no match also means no memory. */
    if (!doing || !tsearch(doing, &doer->by_instruction, compare_activities)) {
        free(doing);
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, "out of memory");
        return;
    }
    *doing = (activity){.next = doer->activities,
                        .link = &doer->activities,
                        .body = doer,
                        .action = chosen,
                        .bindings = ckit_keep(bindings),
                        .instruction = instruction->id};
    if (doing->next)
        doing->next->link = &doing->next;
    doer->activities = doing;
    if (chosen->run)
        run_command(doing, instruction->task);
    else
        end_after(doing, chosen->takes);
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    (void)role;
    activity *doing = find_activity(context, instruction);
    if (!doing || doing->stopping)
        return;
    doing->stopping = true;
    if (doing->command)
        command_stop(doing->command);
    else
        end_after(doing, doing->action->stops_in);
}

/* A simulated action stands for a body that cannot be hurried, so only a command is killed. */
static void on_kill(ckit_role *role, ckit_id instruction, void *context)
{
    (void)role;
    activity *doing = find_activity(context, instruction);
    if (!doing || !doing->command)
        return;
    command_kill(doing->command);
    finish(doing, CKIT_CANCELLED, "the command was killed at its stop limit");
}

static void on_destroy(void *context)
{
    body *doer = context;
    for (const activity *doing = doer->activities; doing; doing = doing->next)
        if (doing->command)
            command_stop(doing->command);
    for (activity *doing = doer->activities, *next; doing; doing = next) {
        next = doing->next;
        if (doing->command) {
            command_await(doing->command);
            command_kill(doing->command);
        }
        discard(doing);
    }
    actions_forget(doer->known);
}

ckit_status actions_create_body(ckit_mission *mission, void *set, ckit_part *part)
{
    static const ckit_role_table calls = {
        .size = sizeof calls,
        .instruct = on_instruct,
        .cancel = on_cancel,
        .kill = on_kill,
        .destroy = on_destroy,
    };
    body *doer = ckit_mission_allocate(mission, 1, sizeof *doer);
    if (!doer)
        return CKIT_NO_MEMORY;
    *doer = (body){.set = set, .part = part};
    ckit_part_plug(part, &calls, doer);
    ckit_status status = CKIT_OK;
    for (size_t i = 0; status == CKIT_OK && i < doer->set->count; i++) {
        const action *offered = &doer->set->actions[i];
        status = ckit_part_offer(part, pattern_of(doer, offered), &offered->offer);
    }
    return status;
}
