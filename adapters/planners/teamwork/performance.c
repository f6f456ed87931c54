/* Runs steps. Every strand begins from a timer, so no chain of calls is longer than the plan is
 * deep. Every ask is fresh, because a letter can overtake the facts that were told before it. */
#include "performance.h"

#include <stdlib.h>
#include <string.h>

#define UNKNOWN_REST CKIT_SECONDS(1) /* before asking again what a silent agent left unknown */

static void on_ready(ckit *kit, void *context);

static ckit *kit_of(const strand *running)
{
    return running->show->stage->kit;
}

static ckit_role *role_of(const strand *running)
{
    return running->show->stage->role;
}

static bool leads(const strand *running)
{
    return running->show->hand_over != NULL;
}

const ckit_term *strand_bindings(const strand *running)
{
    return joined(kit_of(running), running->bindings, running->show->cast);
}

static const ckit_term *bound(const strand *running, const ckit_term *text)
{
    return instance(kit_of(running), text, strand_bindings(running));
}

/* ---- The life of a strand ---- */

static void discard(strand *running)
{
    *running->link = running->next;
    if (running->next)
        running->next->link = running->link;
    ckit_release(kit_of(running), running->steps);
    ckit_release(kit_of(running), running->bindings);
    ckit_release(kit_of(running), running->needs);
    free(running);
}

static ckit_id after(strand *running, ckit_time delay, ckit_timer_fn fn)
{
    return ckit_after(kit_of(running), delay, &(ckit_timer_options){.role = role_of(running)}, fn,
                      running);
}

static strand *spawn(performance *show, strand *parent, const ckit_term *steps,
                     const ckit_term *bindings)
{
    strand *running = steps && bindings ? malloc(sizeof *running) : NULL;
    if (!running)
        return NULL;
    *running = (strand){.next = show->stage->strands,
                        .link = &show->stage->strands,
                        .parent = parent,
                        .show = show,
                        .steps = ckit_keep(steps),
                        .bindings = ckit_keep(bindings)};
    if (running->next)
        running->next->link = &running->next;
    show->stage->strands = running;
    running->awaited = after(running, 0, on_ready);
    return running;
}

void performance_begin(performance *show, const ckit_term *steps, const ckit_term *bindings,
                       int64_t cue)
{
    strand *root = spawn(show, NULL, steps, bindings);
    if (root)
        root->cue = cue;
    else
        show->ended(show, cue, CKIT_FAILED, "out of memory");
}

void performance_stop(performance *show)
{
    for (strand *running = show->stage->strands, *next; running; running = next) {
        next = running->next;
        if (running->show != show)
            continue;
        if (running->awaited)
            ckit_cancel(show->stage->kit, running->awaited);
        discard(running);
    }
}

static void on_done(ckit *kit, void *context)
{
    strand *running = context, *parent = running->parent;
    performance *show = running->show;
    int64_t cue = running->cue;
    discard(running);
    if (!parent)
        show->ended(show, cue, CKIT_DONE, NULL);
    else if (--parent->branches > 0)
        return;
    else if (is_word(parent->steps, "sequence") || is_word(parent->steps, "while"))
        on_ready(kit, parent);
    else
        on_done(kit, parent);
}

static bool has_verb(const strand *running, const char *verb)
{
    return is_word(running->steps, "step") && is_word(item(running->steps, STEP_VERB), verb);
}

void strand_end(strand *running, ckit_outcome outcome, const char *reason)
{
    performance *show = running->show;
    if (outcome == CKIT_DONE || has_verb(running, "try")) {
        on_done(kit_of(running), running);
        return;
    }
    const char *place = word(formatted(kit_of(running), "%s:%lld: ", word(show->file),
                                       (long long)steps_lines(running->steps).first));
    reason = reason ? reason : "it failed";
    if (!strstr(reason, place)) /* as it is already, in a plan that calls itself */
        reason = word(formatted(kit_of(running), "%s%s", place, reason));
    show->ended(show, 0, outcome, reason);
}

static void fail_as_kit(strand *running)
{
    strand_end(running, CKIT_REFUSED, ckit_last_error(kit_of(running))->message);
}

static void await(strand *running, ckit_id request)
{
    running->awaited = request;
    if (!request)
        fail_as_kit(running);
}

static strand *claim(const stage *all, ckit_id request)
{
    strand *running = all->strands;
    while (running && running->awaited != request)
        running = running->next;
    if (running)
        running->awaited = 0;
    return running;
}

/* False if it has failed, and is gone. */
static bool branch(strand *running, const ckit_term *steps, const ckit_term *more_bindings)
{
    const ckit_term *bindings = more_bindings
                                    ? joined(kit_of(running), running->bindings, more_bindings)
                                    : running->bindings;
    running->branches++;
    if (spawn(running->show, running, steps, bindings))
        return true;
    strand_end(running, CKIT_REFUSED, "out of memory");
    return false;
}

/* ---- Questions ---- */

static const char *via(const strand *running)
{
    return leads(running) ? NULL : word(running->show->leader);
}

static void ask(strand *running, const ckit_term *condition, ckit_answer_fn fn)
{
    ckit_ask_options options = {.via = via(running), .fresh = true};
    await(running, ckit_ask(role_of(running), condition, &options, fn, running->show->stage));
}

/* The strand that asked, if it still runs and the answer settles the matter. */
static strand *answered(const stage *all, const ckit_answer *answer)
{
    strand *running = claim(all, answer->id);
    if (!running || answer->truth != CKIT_UNKNOWN)
        return running;
    await(running, after(running, UNKNOWN_REST, on_ready));
    return NULL;
}

/* ---- Facts ---- */

static ckit_change assertion(ckit *kit, const ckit_term *fact)
{
    if (fact && ckit_kind_of(fact) == CKIT_OPERATOR)
        return (ckit_change){.key = item(fact, 0), .value = item(fact, 1)};
    return (ckit_change){.key = fact, .value = ckit_bool(kit, true)};
}

/* A role can forget only its own facts, so it denies one to delete it for the whole group. */
static ckit_change denial(ckit *kit, const ckit_term *key)
{
    return (ckit_change){.key = key,
                         .value = key && ckit_is_ground(key) ? ckit_bool(kit, false) : NULL};
}

static void update(strand *running, ckit_change change)
{
    if (ckit_update(role_of(running), 1, &change) == CKIT_OK)
        strand_end(running, CKIT_DONE, NULL);
    else
        fail_as_kit(running);
}

static void on_change(ckit_role *role, const ckit_answer *answer, void *context)
{
    strand *running = answer->truth == CKIT_TRUE ? claim(context, answer->id) : NULL;
    if (!running)
        return;
    ckit_cancel(ckit_role_kit(role), answer->id);
    strand_end(running, CKIT_DONE, NULL);
}

/* ---- Actions ---- */

static const ckit_term *task_of(const strand *running)
{
    return bound(running, item(running->steps, STEP_TEXT));
}

/* The definition of the strand's task, or NULL, and the bindings of its head. */
static const ckit_term *definition_of(const strand *running, const ckit_term **bindings)
{
    ckit *kit = kit_of(running);
    const ckit_term *actions = running->show->actions, *task = task_of(running);
    const ckit_term *self = LIST(kit, variable_named(kit, "self"), name_of_agent(role_of(running)));
    for (size_t i = 0; i < count_of(actions); i++) {
        const ckit_term *matched = head_match(kit, item(item(actions, i), ACTION_HEAD), task);
        if (matched) {
            *bindings = joined(kit, matched, self);
            return item(actions, i);
        }
    }
    return NULL;
}

static ckit_status apply_effects(const strand *running)
{
    ckit *kit = kit_of(running);
    const ckit_term *bindings = NULL, *action = definition_of(running, &bindings);
    const ckit_term *adds = item(action, ACTION_ADDS), *deletes = item(action, ACTION_DELETES);
    size_t denials = count_of(deletes), count = denials + count_of(adds);
    if (count == 0)
        return CKIT_OK;
    if (running->needs)
        bindings = joined(kit, bindings, running->needs);
    ckit_change *changes = malloc(count * sizeof *changes);
    if (!changes)
        return CKIT_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        changes[i] = i < denials ? denial(kit, instance(kit, item(deletes, i), bindings))
                                 : assertion(kit, instance(kit, item(adds, i - denials), bindings));
    ckit_status status = ckit_update(role_of(running), count, changes);
    free(changes);
    return status;
}

void strand_acted(strand *step)
{
    if (apply_effects(step) == CKIT_OK)
        strand_end(step, CKIT_DONE, NULL);
    else
        fail_as_kit(step);
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    ckit *kit = ckit_role_kit(role);
    strand *running = claim(context, report->id);
    if (!running)
        return;
    if (report->outcome == CKIT_PREEMPTED && leads(running)) /* nobody can step in for a leader */
        on_ready(kit, running);
    else if (report->outcome != CKIT_DONE)
        strand_end(running, report->outcome,
                   word(formatted(kit, "%s %s%s%s", ckit_text(kit, report->task),
                                  ckit_outcome_name(report->outcome), report->reason ? ": " : "",
                                  report->reason ? report->reason : "")));
    else
        strand_acted(running);
}

static void act(strand *running)
{
    performance *show = running->show;
    const ckit_term *task = task_of(running);
    bool goes_up = has_verb(running, "desire");
    if (!goes_up && task && show->call && show->call(show, running, task))
        return;
    ckit_act_options options = {.priority = show->priority, .serves = show->serves};
    await(running, (goes_up ? ckit_desire : ckit_act)(role_of(running), task, &options, on_report,
                                                      show->stage));
}

static void on_needs(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    strand *running = answered(context, answer);
    if (running && answer->truth == CKIT_TRUE) {
        assign(kit, &running->needs, item(solutions_of(kit, answer), 0));
        act(running);
    } else if (running) {
        strand_end(running, CKIT_REFUSED,
                   word(formatted(kit, "%s needs %s", ckit_text(kit, task_of(running)),
                                  ckit_text(kit, answer->condition))));
    }
}

static void begin_step(strand *running)
{
    ckit *kit = kit_of(running);
    const ckit_term *text = item(running->steps, STEP_TEXT), *bindings = NULL;
    ckit_time pause = 0;
    if (has_verb(running, "wait")) {
        await(running, ckit_watch(role_of(running), bound(running, text),
                                  &(ckit_watch_options){.via = via(running)}, on_change,
                                  running->show->stage));
    } else if (has_verb(running, "pause")) {
        ckit_parse_duration(word(text), &pause);
        await(running, after(running, pause, on_done));
    } else if (has_verb(running, "tell")) {
        update(running, assertion(kit, bound(running, text)));
    } else if (has_verb(running, "forget")) {
        update(running, (ckit_change){.key = bound(running, text)});
    } else {
        const ckit_term *needs = item(definition_of(running, &bindings), ACTION_NEEDS);
        if (*word(needs))
            ask(running, instance(kit, needs, bindings), on_needs);
        else
            act(running);
    }
}

/* ---- Blocks ---- */

static const ckit_term *field_of(const strand *running, enum block_field field)
{
    return item(running->steps, field + BRANCH_FIELDS * running->position);
}

static header header_of(const strand *running)
{
    return header_split(kit_of(running), word(field_of(running, BLOCK_HEADER)));
}

/* One solution, which binds the list of the first few solutions' values, and its length. */
static const ckit_term *batch_of(const strand *running, header parts, const ckit_term *solutions)
{
    ckit *kit = kit_of(running);
    int64_t limit = number(bound(running, parts.limit));
    builder values = {0};
    for (size_t i = 0; i < count_of(solutions) && (int64_t)i < limit; i++)
        builder_add(&values, item(item(solutions, i), 1));
    const ckit_term *count = ckit_int(kit, (int64_t)values.count);
    const ckit_term *batch = LIST(kit, builder_finish(&values, kit, NULL), count);
    return LIST(kit, ckit_match(kit, unquoted(kit, parts.batch), batch));
}

static void enter(strand *running, const ckit_term *solutions)
{
    header parts = header_of(running);
    const ckit_term *body = field_of(running, BLOCK_BODY);
    size_t count = count_of(solutions);
    if (count == 0) {
        running->position++;
        if (field_of(running, BLOCK_BODY))
            on_ready(kit_of(running), running);
        else
            strand_end(running, CKIT_DONE, NULL);
    } else if (parts.batch && number(bound(running, parts.limit)) < 1) {
        strand_end(running, CKIT_REFUSED, "`taking` needs a whole number from 1");
    } else if (!is_word(running->steps, "each")) {
        branch(running, body,
               item(parts.batch ? batch_of(running, parts, solutions) : solutions, 0));
    } else if (count > CKIT_MAX_PLAN_BRANCHES) {
        strand_end(running, CKIT_REFUSED,
                   word(formatted(kit_of(running), "`each` has %zu branches, and the limit is %d",
                                  count, CKIT_MAX_PLAN_BRANCHES)));
    } else {
        for (size_t i = 0; i < count && branch(running, body, item(solutions, i)); i++)
            continue;
    }
}

static void on_tested(ckit_role *role, const ckit_answer *answer, void *context)
{
    strand *running = answered(context, answer);
    if (running)
        enter(running, solutions_of(ckit_role_kit(role), answer));
}

static void enter_list(strand *running, header parts)
{
    ckit *kit = kit_of(running);
    const ckit_term *list = bound(running, parts.list), *element = unquoted(kit, parts.element);
    if (!list || ckit_kind_of(list) != CKIT_LIST) {
        strand_end(running, CKIT_REFUSED,
                   word(formatted(kit, "%s is not a list", ckit_text(kit, list))));
        return;
    }
    builder solutions = {0};
    for (size_t i = 0; i < count_of(list); i++)
        builder_add(&solutions, LIST(kit, element, item(list, i)));
    enter(running, builder_finish(&solutions, kit, NULL));
}

static void begin_block(strand *running)
{
    header parts = header_of(running);
    if (parts.condition)
        ask(running, bound(running, parts.condition), on_tested);
    else if (parts.list)
        enter_list(running, parts);
    else
        enter(running, LIST(kit_of(running), empty_list(kit_of(running))));
}

/* ---- Sequences and parallels ---- */

/* The other role that has all these steps, or NULL. */
static const ckit_term *other_role(const strand *running, const ckit_term *steps)
{
    const ckit_term *role = leads(running) ? steps_sole_role(steps) : NULL;
    return same(role, running->show->role) ? NULL : role;
}

/* Parts that follow one another, and are all the same other role's, go as one stretch. */
static void continue_sequence(strand *running)
{
    const ckit_term *steps = running->steps, *next = item(steps, running->position);
    if (!next) {
        strand_end(running, CKIT_DONE, NULL);
        return;
    }
    const ckit_term *role = other_role(running, next);
    builder stretch = {0};
    do
        builder_add(&stretch, item(steps, running->position++));
    while (role && same(role, steps_sole_role(item(steps, running->position))));
    branch(running, steps_compose(kit_of(running), "sequence", &stretch), NULL);
}

static void on_ready(ckit *kit, void *context)
{
    (void)kit;
    strand *running = context;
    const ckit_term *steps = running->steps, *role = other_role(running, steps);
    running->awaited = 0;
    if (role)
        running->show->hand_over(running->show, running, role);
    else if (is_word(steps, "step"))
        begin_step(running);
    else if (steps_are_block(steps))
        begin_block(running);
    else if (!is_word(steps, "parallel"))
        continue_sequence(running);
    else
        for (size_t i = 0; i < count_of(steps) && branch(running, item(steps, i), NULL); i++)
            continue;
}
