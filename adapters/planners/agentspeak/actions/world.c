/* Internal actions on time, and those that reach the kit. */
#include "actions/action.h"

#include "kit/convert.h"
#include "kit/mail.h"
#include "kit/work.h"
#include "mind/arithmetic.h"
#include "mind/event.h"
#include "mind/query.h"
#include "mind/waiting.h"
#include "terms/annotations.h"
#include "terms/unify.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* .wait(Milliseconds), or .wait(Trigger or Formula [, Timeout [, TimeTaken]]) */
static term *wait_for(const struct call *call)
{
    struct mind *mind = call->mind;
    term *subject = call->args[0], *trigger = trigger_in(subject);
    term *result = call->count == 3 ? call->args[2] : NULL;
    if (subject->kind == TERM_NUMBER || is_expression(subject)) {
        wait_begin(mind->current, (struct wait){.kind = WAIT_TIME},
                   duration_of(call->heap, evaluate(mind, subject)));
        return call_truth(call, true);
    }
    if (subject->kind == TERM_VARIABLE)
        call_reject(call, 0, "a time, a trigger or a condition");
    ckit_time timeout =
        call->count > 1 ? duration_of(call->heap, evaluate(mind, call->args[1])) : CKIT_FOREVER;
    if (trigger)
        subject = MAKE(call->heap, trigger->kind, evaluate(mind, trigger->args[0]));
    else if (holds(mind, subject))
        return result ? call_gives(call, 2, number_term(call->heap, 0)) : call_truth(call, true);
    wait_begin(mind->current,
               (struct wait){.kind = WAIT_NEWS, .subject = subject, .result = result}, timeout);
    return call_truth(call, true);
}

/* Reads "now +3 seconds". */
static ckit_time call_delay(const struct call *call)
{
    static const struct {
        const char *sign, *word;
        double milliseconds;
    } units[] = {{"", "ms", 1},
                 {"s", "second", 1e3},
                 {"m", "minute", 6e4},
                 {"h", "hour", 3.6e6},
                 {"d", "day", 8.64e7}};
    const char *text = call_word(call, 0);
    if (strncmp(text, "now", strlen("now")) == 0) {
        char *unit;
        double amount = (double)strtol(text + strlen("now"), &unit, 10);
        unit += strspn(unit, " ");
        for (size_t i = 0; i < sizeof units / sizeof *units; i++)
            if (strcmp(unit, units[i].sign) == 0 ||
                strncmp(unit, units[i].word, strlen(units[i].word)) == 0)
                return duration_of(call->heap,
                                   number_term(call->heap, amount * units[i].milliseconds));
    }
    call_reject(call, 0, "a time such as \"now +3 s\"");
}

/* The trigger in an argument, with its literal ready to be an event's. */
static term *call_trigger(const struct call *call, uint32_t index)
{
    const term *trigger = trigger_in(call->args[index]);
    term *literal = trigger ? evaluate(call->mind, trigger->args[0]) : NULL;
    if (!literal || literal->kind != TERM_LITERAL)
        call_reject(call, index, "a trigger such as {+!g}");
    require_room(call->mind);
    return MAKE(call->heap, trigger->kind,
                with_some_source(call->heap, rename_apart(call->heap, literal)));
}

static term *at(const struct call *call)
{
    ckit_time delay = call_delay(call);
    term *trigger = call_trigger(call, 1);
    struct intention *intention = intention_create(call->mind);
    intention_push(intention, trigger);
    wait_begin(intention, (struct wait){.kind = WAIT_START}, delay);
    return call_truth(call, true);
}

static term *signal_event(const struct call *call)
{
    const term *trigger = call_trigger(call, 0);
    post_event(call->mind, trigger->kind, trigger->args[0], NULL);
    return call_truth(call, true);
}

/* The kit's clock starts at midnight on 1 January 1970, so that a simulation repeats. */
static term *calendar(const struct call *call)
{
    const ckit_time now = ckit_now(call->mind->kit), second = CKIT_SECONDS(1);
    struct tm parts = {0};
    gmtime_r(&(time_t){now / second}, &parts);
    const int date[4] = {parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday};
    const int clock[4] = {parts.tm_hour, parts.tm_min, parts.tm_sec, (int)(now % second / 1000000)};
    const int *values = strcmp(call->name, ".date") == 0 ? date : clock;
    bool unified = true;
    for (uint32_t i = 0; i < call->count && unified; i++)
        unified = unify(call->heap, call->args[i], number_term(call->heap, values[i]));
    return call_truth(call, unified);
}

static term *nano_time(const struct call *call)
{
    return call_gives(call, 0, number_term(call->heap, (double)ckit_now(call->mind->kit)));
}

static term *set_random_seed(const struct call *call)
{
    double seed = call_number(call, 0);
    memcpy(&call->mind->random, &seed, sizeof seed);
    return call_truth(call, true);
}

static void stop_kit(ckit *kit, void *unused)
{
    (void)unused;
    ckit_stop(kit);
}

static term *stop_all(const struct call *call)
{
    ckit_time delay = call->count ? duration_of(call->heap, call->args[0]) : 0;
    if (delay) {
        term *notice = STRUCTURE(call->heap, "jag_shutting_down", call->args[0]);
        mail_broadcast(call->mind, (struct envelope){"signal", .content = notice});
        post_event(call->mind, TERM_ADD, notice, NULL);
    }
    mind_after(call->mind, delay, stop_kit, NULL);
    return call_truth(call, true);
}

/* Percepts are always up to date, and there is no log to make more verbose. */
static term *already_so(const struct call *call)
{
    return call_truth(call, true);
}

static term *tell_fact(const struct call *call)
{
    struct mind *mind = call->mind;
    const ckit_term *key = require_kit_term(mind, call->args[0]);
    const ckit_term *value =
        call->count > 1 ? require_kit_term(mind, call->args[1]) : ckit_bool(mind->kit, true);
    mind_require(mind, ckit_tell(mind->role, key, value) == CKIT_OK);
    return call_truth(call, true);
}

static term *forget_fact(const struct call *call)
{
    struct mind *mind = call->mind;
    mind_require(mind,
                 ckit_forget(mind->role, pattern_to_kit(mind->kit, call->args[0])) == CKIT_OK);
    return call_truth(call, true);
}

/* It does nothing in an intention that serves no instruction. */
static term *report_progress(const struct call *call)
{
    struct mind *mind = call->mind;
    ckit_id instruction = intention_root(mind->current)->instruction;
    const ckit_term *value = require_kit_term(mind, call->args[0]);
    mind_require(mind, !instruction || ckit_progress(mind->role, instruction, value) == CKIT_OK);
    return call_truth(call, true);
}

const struct action world_actions[] = {
    {".at", 2, 2, .run = at, .step_only = true},
    {".date", 3, 3, .run = calendar},
    {".nano_time", 1, 1, .run = nano_time},
    {".perceive", 0, 0, .run = already_so},
    {".set_random_seed", 1, 1, .run = set_random_seed},
    {".signal", 1, 2, .run = signal_event, .step_only = true},
    {".stopMAS", 0, 2, .run = stop_all, .step_only = true},
    {".time", 3, 4, .run = calendar},
    {".verbose", 1, 1, .run = already_so},
    {".wait", 1, 3, .run = wait_for, .formula = 1, .step_only = true},
    {"ckit.forget", 1, 1, .run = forget_fact, .step_only = true},
    {"ckit.progress", 1, 1, .run = report_progress, .step_only = true},
    {"ckit.tell", 1, 2, .run = tell_fact, .step_only = true},
    {0},
};
