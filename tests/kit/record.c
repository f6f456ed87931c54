/* Makes requests, and keeps what comes back as text that a test can compare. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int turns;

static void write_term(char *text, const ckit_term *value)
{
    snprintf(text, TEXT_SIZE, "%s", ckit_text(kit, value));
}

static void on_report(ckit_role *owner, const ckit_report *report, void *context)
{
    struct wish *wish = context;

    (void)owner;
    cr_assert_eq(report->id, wish->id, "a report comes from inside the call, or is another's");
    wish->reports++;
    wish->turn = ++turns;
    wish->ended_at = now();
    append(wish->outcome, ", ", "%s", ckit_outcome_name(report->outcome));
    write_term(wish->by, report->by);
    write_term(wish->result, report->result);
    snprintf(wish->reason, TEXT_SIZE, "%s", report->reason ? report->reason : "");
}

static void on_progress(ckit_role *owner, ckit_id id, const ckit_term *value, void *context)
{
    struct wish *wish = context;

    (void)owner;
    cr_assert_eq(id, wish->id);
    append(wish->progress, ", ", "%s", ckit_text(kit, value));
}

static struct wish *accepted(struct wish *wish, ckit_id id)
{
    cr_assert(id, "%s", ckit_last_error(kit)->message);
    wish->id = id;
    return wish;
}

struct wish *act_with(const struct body *body, const char *task, ckit_act_options options)
{
    struct wish *wish = allocate(sizeof *wish);

    options.progress = on_progress;
    return accepted(wish, ckit_act(body->role, term("%s", task), &options, on_report, wish));
}

struct wish *desire_with(const struct body *body, const char *task, ckit_act_options options)
{
    struct wish *wish = allocate(sizeof *wish);

    options.progress = on_progress;
    return accepted(wish, ckit_desire(body->role, term("%s", task), &options, on_report, wish));
}

struct wish *goal_with(const struct body *body, const char *task, ckit_goal_options options)
{
    struct wish *wish = allocate(sizeof *wish);

    return accepted(wish, ckit_goal(body->role, term("%s", task), &options, on_report, wish));
}

struct wish *act(const struct body *body, const char *task, int32_t priority)
{
    return act_with(body, task, (ckit_act_options){.priority = priority});
}

struct wish *goal(const struct body *body, const char *task, int32_t priority)
{
    return goal_with(body, task, (ckit_goal_options){.act.priority = priority});
}

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void write_solutions(char *text, const ckit_solution *solutions, size_t count)
{
    char(*lines)[TEXT_SIZE] = allocate(count * TEXT_SIZE);

    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < solutions[i].fact_count; j++)
            append(lines[i], " & ", "%s=%s", ckit_text(kit, solutions[i].facts[j].key),
                   ckit_text(kit, solutions[i].facts[j].value));
    qsort(lines, count, TEXT_SIZE, by_text);
    text[0] = '\0';
    for (size_t i = 0; i < count; i++)
        append(text, "; ", "%s", lines[i]);
}

static void on_change(ckit_role *reader, const ckit_answer *answer, void *context)
{
    struct heard *heard = context;
    const ckit_solution *first = answer->count ? answer->solutions : NULL;

    (void)reader;
    cr_assert_eq(answer->id, heard->id, "an answer comes from inside the call, or is another's");
    heard->answers++;
    heard->turn = ++turns;
    heard->truth = answer->truth;
    heard->at = now();
    write_solutions(heard->added, answer->solutions, answer->count);
    write_solutions(heard->removed, answer->removed, answer->removed_count);
    write_term(heard->missing, answer->missing);
    write_term(heard->bindings, first ? first->bindings : NULL);
    write_term(heard->sources, first && first->fact_count ? first->facts[0].sources : NULL);
}

static void on_answer(ckit_role *reader, const ckit_answer *answer, void *context)
{
    on_change(reader, answer, context);
    cr_assert_eq(((struct heard *)context)->answers, 1, "an ask is answered twice");
    ckit_stop(kit);
}

void tell(const struct body *body, const char *key, const char *value)
{
    if (value)
        assert_ok(ckit_tell(body->role, term("%s", key), term("%s", value)));
    else
        assert_ok(ckit_forget(body->role, term("%s", key)));
}

struct heard *ask_with(const struct body *body, const char *condition, ckit_ask_options options)
{
    struct heard *heard = allocate(sizeof *heard);

    heard->id = ckit_ask(body->role, term("%s", condition), &options, on_answer, heard);
    cr_assert(heard->id, "%s", ckit_last_error(kit)->message);
    assert_ok(ckit_run(kit, CKIT_FOREVER));
    cr_assert_eq(heard->answers, 1, "%s is never answered", condition);
    return heard;
}

struct heard *ask(const struct body *body, const char *condition)
{
    return ask_with(body, condition, (ckit_ask_options){0});
}

struct heard *watch_via(const struct body *body, const char *condition, const char *via)
{
    struct heard *heard = allocate(sizeof *heard);

    heard->id = ckit_watch(body->role, term("%s", condition), &(ckit_watch_options){.via = via},
                           on_change, heard);
    cr_assert(heard->id, "%s", ckit_last_error(kit)->message);
    return heard;
}

struct heard *watch(const struct body *body, const char *condition)
{
    return watch_via(body, condition, NULL);
}

void merge(const char *name, ckit_merge how)
{
    assert_ok(ckit_set_merge(kit, name, how, NULL, NULL));
}
