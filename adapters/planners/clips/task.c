/* What others ask of the rules or send to them: each arrives as a fact. */
#include "planner.h"

#include <stdlib.h>
#include <string.h>

void task_offer_all(planner *mind)
{
    for (const mapping *each = mind->book->mappings; each; each = each->next)
        if (each->kind == MAP_TASK)
            ckit_client_offer(mind->rules.client, &each->offer, 0, "%p",
                              (const void *)planner_term(mind, each->term, NULL));
}

/* As in an offer, a bare name matches every term of that name. */
static const ckit_term *match(planner *mind, const mapping *entry, const ckit_term *term)
{
    const ckit_term *pattern = planner_term(mind, entry->term, NULL);
    if (pattern && ckit_kind_of(pattern) == CKIT_STRING && ckit_name(term) &&
        strcmp(ckit_name(pattern), ckit_name(term)) == 0)
        return ckit_list(mind->terms, 0, NULL);
    return ckit_match(mind->terms, pattern, term);
}

/* Asserts the fact of the first mapping that matches. `from` is the value of `?from`, or NULL. */
static void *assert_first(planner *mind, mapping_kind kind, const ckit_term *term, const char *from)
{
    ckit *terms = mind->terms;
    term = planner_adopt(mind, term);
    for (const mapping *each = mind->book->mappings; each && term; each = each->next) {
        const ckit_term *bindings = each->kind == kind ? match(mind, each, term) : NULL;
        const ckit_term *values = bindings ? planner_term(mind, each->variables, bindings) : NULL;
        if (values && from) {
            const ckit_term *sender[] = {ckit_parse(terms, "?from"), ckit_string(terms, from)};
            values = ckit_substitute(terms, values, ckit_list(terms, 2, sender));
        }
        if (values)
            return glue_assert(&mind->rules, each, values);
    }
    return NULL;
}

void message_receive(planner *mind, const char *from, const ckit_term *content)
{
    void *fact = assert_first(mind, MAP_MESSAGE, content, from);
    if (fact)
        EnvDecrementFactCount(mind->rules.env, fact);
}

void task_begin(planner *mind, const ckit_instruction *instruction)
{
    held_task *task = &mind->task;
    if (task->id) { /* the mission has given the role more slots, or this one is lost */
        ckit_client_finish(mind->rules.client, instruction->id, CKIT_REFUSED,
                           "the rules work on one task at a time", NULL);
        return;
    }
    task->id = instruction->id;
    task->last = CKIT_DONE;
    task->running_count = 0;
    task->fact = assert_first(mind, MAP_TASK, instruction->task, NULL);
    if (!task->fact && !mind->rules.stopped)
        task_finish(mind, CKIT_FAILED, "the task could not be made a fact");
}

bool task_finish(planner *mind, ckit_outcome outcome, const char *reason)
{
    held_task *task = &mind->task;
    if (!task->id)
        return false;
    glue_retract(&mind->rules, task->fact);
    ckit_status status = ckit_client_finish(mind->rules.client, task->id, outcome, reason, NULL);
    *task = (held_task){.running = task->running};
    return status == CKIT_OK;
}

bool task_is_cancelled(planner *mind)
{
    held_task *task = &mind->task;
    for (bool more = true; more;) {
        const ckit_session_event *event = ckit_client_next(mind->rules.client, task->id, 0);
        more = event && event->kind != CKIT_SESSION_TIMEOUT;
        task->cancelled |= more && event->kind == CKIT_SESSION_CANCEL;
        ckit_client_free(event);
    }
    return task->cancelled;
}

void task_settle(planner *mind)
{
    const held_task *task = &mind->task;
    if (!task->id || task->running_count > 0 || EnvFactExistp(mind->rules.env, task->fact))
        return;
    char reason[64];
    snprintf(reason, sizeof reason, "its last action ended %s", ckit_outcome_name(task->last));
    if (task->last == CKIT_DONE)
        task_finish(mind, CKIT_DONE, NULL);
    else
        task_finish(mind, CKIT_FAILED, reason);
}

void task_note_action(planner *mind, ckit_id action)
{
    held_task *task = &mind->task;
    ckit_id *running = realloc(task->running, (task->running_count + 1) * sizeof *running);
    if (!running) {
        guard_stop(&mind->rules, "ran out of memory");
        return;
    }
    task->running = running;
    running[task->running_count++] = action;
}

void task_note_report(planner *mind, const ckit_report *report)
{
    held_task *task = &mind->task;
    for (size_t i = 0; i < task->running_count; i++) {
        if (task->running[i] != report->id)
            continue;
        task->running[i] = task->running[--task->running_count];
        task->last = report->outcome;
        return;
    }
}
