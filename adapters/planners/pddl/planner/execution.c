/* Carries out a plan through the Execution interface. */
#include "planner/execution.h"

#include "planner/schedule.h"

#include <stdlib.h>

/* Long enough for the planner's own facts to show in the beliefs that it watches. */
#define ECHO_TIME CKIT_MILLISECONDS(1)

struct execution {
    schedule plan;
    beliefs *held;
    aim *wanted;
    bool halted;
};

static void note(const execution *run, const char *name, const ckit_term *detail)
{
    ckit_note(run->held->kit, ckit_role_agent(run->held->news->role), name, detail);
}

/* ---- Steps that go wrong ---- */

static void record_setback(execution *run, const step *taken, const char *what, const char *reason)
{
    error_set(&run->wanted->setback, CKIT_PDDL_NO_PLAN, "%s %s%s%s",
              ckit_text(run->held->kit, taken->task), what, reason ? ": " : "",
              reason ? reason : "");
    note(run, "setback", ckit_string(run->held->kit, run->wanted->setback.message));
}

static void bar(execution *run, const step *taken)
{
    if (!term_set_add(&run->wanted->barred, taken->task, taken->action))
        run->wanted->hopeless = true;
}

/* ---- Steps that are done ---- */

static void on_wait_over(ckit *kit, void *context)
{
    (void)kit;
    step *taken = context;
    taken->timer = 0;
    taken->waits++;
    taken->is_due = true;
    bell_ring(taken->owner->held->news);
}

static void await_effects(step *taken)
{
    taken->state = CONFIRMING;
    taken->is_due = true;
    bell_ring(taken->owner->held->news);
}

static bool is_missing(const execution *run, claim effect)
{
    bool absent = schedule_test(&run->plan, (claim){effect.atom, true}) != CKIT_TRUE;
    return absent == effect.holds;
}

static void note_private(execution *run, claim effect)
{
    const atom *about = &run->plan.atoms.items[effect.atom];
    if (effect.holds)
        term_set_add(&run->wanted->notes, about->fact, about->predicate);
    else
        term_set_remove(run->held->kit, &run->wanted->notes, about->fact);
}

/* An effect that this fails to bring about is missed later, and makes a setback then. */
static void assume_effects(execution *run, const step *taken)
{
    assumption *assumed = calloc(taken->effects.count + 1, sizeof *assumed);
    size_t count = 0;
    for (size_t i = 0; assumed && i < taken->effects.count; i++) {
        claim effect = taken->effects.items[i];
        const atom *about = &run->plan.atoms.items[effect.atom];
        if (about->kind == PRIVATE && is_missing(run, effect))
            note_private(run, effect);
        else if (about->kind == ASSUMED && is_missing(run, effect))
            assumed[count++] = (assumption){about->fact, effect.holds};
    }
    if (count > 0)
        beliefs_assume(run->held, assumed, count);
    free(assumed);
}

static const atom *find_missing_effect(const execution *run, const step *taken)
{
    for (size_t i = 0; i < taken->effects.count; i++)
        if (is_missing(run, taken->effects.items[i]))
            return &run->plan.atoms.items[taken->effects.items[i].atom];
    return NULL;
}

/* A step whose effect the sensors deny may do better next time. One whose effect cannot even be
 * assumed, because of how the fact merges, never will. */
static void give_up_on_effect(execution *run, const step *taken, const atom *missing)
{
    record_setback(run, taken, "was done, but this did not change",
                   ckit_text(run->held->kit, missing->fact));
    if (missing->kind == ASSUMED)
        bar(run, taken);
}

/* The effects are assumed at once, and again after an echo, for the reason that beliefs_assume()
 * gives. Then the sensors have the time to settle. */
static void confirm(execution *run, step *taken)
{
    bool is_due = taken->is_due, is_late = taken->waits > 1;
    taken->is_due = false;
    if (is_due && !is_late)
        assume_effects(run, taken);
    const atom *missing = find_missing_effect(run, taken);
    if (missing && !is_late) {
        ckit_time wait = taken->waits == 0 ? ECHO_TIME : run->held->given->settle;
        if (is_due)
            taken->timer = bell_timer(run->held->news, wait, on_wait_over, taken);
        return;
    }
    if (missing)
        give_up_on_effect(run, taken, missing);
    if (taken->timer)
        ckit_cancel(run->held->kit, taken->timer);
    taken->state = OVER;
}

/* ---- Taking steps ---- */

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    step *taken = context;
    execution *run = taken->owner;
    if (report->outcome == CKIT_DONE) {
        await_effects(taken);
        return;
    }
    bell_ring(run->held->news);
    bool is_withdrawn = !taken->work && report->outcome == CKIT_CANCELLED;
    /* A step is no more to blame for the loss of its actuator than for being displaced. */
    bool is_stopped = report->outcome != CKIT_FAILED && report->outcome != CKIT_REFUSED;
    taken->state = is_stopped ? OVER : FAILED;
    run->halted = true;
    if (is_withdrawn || run->wanted->cancelled)
        return;
    record_setback(run, taken, ckit_outcome_name(report->outcome), report->reason);
    /* Whoever had the steps before this one has been taken away, with what it carried. */
    run->wanted->hopeless |= is_stopped && run->wanted->together;
}

static void issue(execution *run, step *taken)
{
    if (run->held->given->is_internal[taken->action]) {
        await_effects(taken);
        return;
    }
    ckit_act_options options = {.serves = run->wanted->instruction};
    taken->work = ckit_act(run->held->news->role, taken->task, &options, on_report, taken);
    taken->state = taken->work ? ISSUED : FAILED;
    if (taken->work)
        return;
    record_setback(run, taken, "could not be issued", ckit_last_error(run->held->kit)->message);
    run->halted = true;
    bell_ring(run->held->news);
}

static void withdraw(execution *run, step *taken)
{
    if (taken->work)
        ckit_cancel(run->held->kit, taken->work);
    taken->work = 0;
}

/* A step that failed because the world had changed is not to blame, and may be needed again. */
static void catch_up(execution *run, step *taken)
{
    if (taken->state == ISSUED && term_set_has(&run->held->started, taken->task)) {
        taken->state = RUNNING;
    } else if (taken->state == CONFIRMING) {
        confirm(run, taken);
    } else if (taken->state == FAILED) {
        if (schedule_holds(&run->plan, &taken->needs))
            bar(run, taken);
        taken->state = OVER;
    }
}

static void check_soundness(execution *run)
{
    const claim *flaw = schedule_find_flaw(&run->plan);
    if (!flaw)
        return;
    const ckit_term *fact = run->plan.atoms.items[flaw->atom].fact;
    note(run, "misses", flaw->holds ? fact : ckit_compound(run->held->kit, "absent", 1, &fact));
    run->halted = true;
}

static execution_state wind_down(execution *run)
{
    bool busy = false;
    for (size_t i = 0; i < run->plan.steps.count; i++) {
        step *taken = &run->plan.steps.items[i];
        if (taken->state == ISSUED)
            withdraw(run, taken);
        busy |= taken->state != PENDING && taken->state != OVER;
    }
    return busy ? UNDER_WAY : HALTED;
}

/* In a sound plan, all that can hold up a free step, or the goal, is somebody's silence. */
static execution_state go_on(execution *run)
{
    bool busy = false;
    schedule_find_free(&run->plan);
    for (size_t i = 0; i < run->plan.steps.count; i++) {
        step *next = &run->plan.steps.items[i];
        if (next->state == PENDING && next->is_free && schedule_holds(&run->plan, &next->needs))
            issue(run, next);
        busy |= next->state != OVER;
    }
    return busy || !schedule_holds(&run->plan, &run->plan.goal) ? UNDER_WAY : ACHIEVED;
}

execution_state execution_advance(execution *run)
{
    for (size_t i = 0; i < run->plan.steps.count; i++)
        catch_up(run, &run->plan.steps.items[i]);
    if (!run->halted)
        check_soundness(run);
    return run->halted ? wind_down(run) : go_on(run);
}

void execution_halt(execution *run)
{
    run->halted = true;
}

/* ---- Its life ---- */

static void announce(const execution *run)
{
    size_t count = run->plan.steps.count;
    const ckit_term **tasks = count ? calloc(count, sizeof *tasks) : NULL;
    if (!tasks)
        return;
    for (size_t i = 0; i < count; i++)
        tasks[i] = run->plan.steps.items[i].task;
    note(run, "plans", ckit_list(run->held->kit, count, tasks));
    free(tasks);
}

execution *execution_create(beliefs *held, aim *wanted, const snapshot *taken,
                            const ckit_pddl_plan *plan, ckit_pddl_error *error)
{
    execution *run = malloc(sizeof *run);
    if (!run) {
        error_no_memory(error);
        return NULL;
    }
    *run = (execution){.plan = {.held = held, .wanted = wanted}, .held = held, .wanted = wanted};
    if (!schedule_fill(&run->plan, taken, plan, error)) {
        execution_free(run);
        return NULL;
    }
    for (size_t i = 0; i < run->plan.steps.count; i++)
        run->plan.steps.items[i].owner = run;
    announce(run);
    return run;
}

void execution_free(execution *run)
{
    if (run)
        schedule_clear(&run->plan);
    free(run);
}
