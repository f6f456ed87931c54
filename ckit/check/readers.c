/* Follows what hooks and watchers have been told, and checks invariant 5: that once changes have
 * stopped it is what the sources say. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

static struct model_reader *find_reader(const struct model_set *readers, ckit_id id)
{
    for (size_t i = readers->count; i-- > 0;) {
        struct model_reader *reader = readers->items[i];

        if (reader->id == id)
            return reader;
    }
    return NULL;
}

static struct model_solution *find_solution(const struct model_set *solutions,
                                            const struct model_solution *like)
{
    for (size_t i = 0; i < solutions->count; i++) {
        struct model_solution *solution = solutions->items[i];
        size_t same = 0;

        while (same < like->count && same < solution->count &&
               ckit_compare(solution->facts[same].key, like->facts[same].key) == 0)
            same++;
        if (same == like->count && same == solution->count)
            return solution;
    }
    return NULL;
}

static void remember(struct checker *checker, struct model_reader *reader,
                     const struct model_solution *told)
{
    struct model_solution *solution = model_new(checker, &reader->solutions, sizeof *solution);

    if (!solution)
        return;
    *solution = *told;
    for (size_t i = 0; i < told->count; i++) {
        ckit_keep(told->facts[i].key);
        ckit_keep(told->facts[i].value);
    }
}

static void drop(struct checker *checker, struct model_reader *reader,
                 struct model_solution *solution)
{
    for (size_t i = 0; i < solution->count; i++) {
        ckit_release(checker->kit, solution->facts[i].key);
        ckit_release(checker->kit, solution->facts[i].value);
    }
    model_remove(&reader->solutions, solution);
    free(solution);
}

static void begin_reader(struct checker *checker, struct model_set *readers,
                         const ckit_event *event)
{
    struct model_reader *reader = model_new(checker, readers, sizeof *reader);

    if (!reader)
        return;
    *reader = (struct model_reader){.id = event->id,
                                    .agent = model_agent(checker, event->agent),
                                    .condition = ckit_keep(event->term),
                                    .via = model_copy(checker, event->peer),
                                    .truth = CKIT_UNKNOWN};
    if (event->kind == CKIT_EVENT_WATCH)
        reader->role = model_role(checker, event->agent, event->role);
    else
        reader->comparison = ckit_keep(event->value);
}

static void end_reader(struct checker *checker, struct model_set *readers,
                       struct model_reader *reader)
{
    if (!reader)
        return;
    for (size_t i = reader->solutions.count; i-- > 0;)
        drop(checker, reader, reader->solutions.items[i]);
    model_remove(readers, reader);
    ckit_release(checker->kit, reader->condition);
    ckit_release(checker->kit, reader->comparison);
    free(reader->solutions.items);
    free(reader->via);
    free(reader);
}

static void end_orphans(struct checker *checker, struct model_set *readers)
{
    for (size_t i = readers->count; i-- > 0;) {
        struct model_reader *reader = readers->items[i];

        if (reader->agent->gone || (reader->role && reader->role->gone))
            end_reader(checker, readers, reader);
    }
}

/* `solution` may be NULL. */
static void fail_reader(struct checker *checker, const struct model_reader *reader,
                        const char *what, const struct model_solution *solution)
{
    bool has_fact = solution && solution->count;

    model_fail(
        checker, "invariant 5: the %s of %s on %s %s%s%s%s%s", reader->role ? "watch" : "hook",
        reader->agent->name, ckit_text(checker->kit, reader->condition), what, has_fact ? ": " : "",
        has_fact ? ckit_text(checker->kit, solution->facts[0].key) : "", has_fact ? " = " : "",
        has_fact ? ckit_text(checker->kit, solution->facts[0].value) : "");
}

static void on_belief(struct checker *checker, const ckit_event *event)
{
    struct model_reader *hook = find_reader(&checker->hooks, event->id);
    struct model_solution told = {1, {{.key = event->term, .value = event->value}}};
    struct model_solution *old = hook ? find_solution(&hook->solutions, &told) : NULL;

    if (old)
        drop(checker, hook, old);
    if (hook && event->value)
        remember(checker, hook, &told);
}

static struct model_solution as_model(const ckit_solution *solution)
{
    struct model_solution copy = {.count = solution->fact_count};

    for (size_t i = 0; i < copy.count; i++) {
        copy.facts[i].key = solution->facts[i].key;
        copy.facts[i].value = solution->facts[i].value;
    }
    return copy;
}

static void on_change(struct checker *checker, const ckit_event *event)
{
    struct model_reader *watch = find_reader(&checker->watches, event->id);

    if (!watch)
        return;
    watch->truth = event->answer->truth;
    for (size_t i = 0; i < event->answer->removed_count; i++) {
        struct model_solution told = as_model(&event->answer->removed[i]);
        struct model_solution *old = find_solution(&watch->solutions, &told);

        if (old)
            drop(checker, watch, old);
        else
            fail_reader(checker, watch, "loses a solution that it never had", &told);
    }
    for (size_t i = 0; i < event->answer->count; i++) {
        struct model_solution told = as_model(&event->answer->solutions[i]);

        if (find_solution(&watch->solutions, &told))
            fail_reader(checker, watch, "gains a solution that it has already", &told);
        remember(checker, watch, &told);
    }
}

void model_follow_readers(struct checker *checker, const ckit_event *event)
{
    switch (event->kind) {
    case CKIT_EVENT_HOOK:
        begin_reader(checker, &checker->hooks, event);
        break;
    case CKIT_EVENT_WATCH:
        begin_reader(checker, &checker->watches, event);
        break;
    case CKIT_EVENT_UNHOOK:
        end_reader(checker, &checker->hooks, find_reader(&checker->hooks, event->id));
        break;
    case CKIT_EVENT_UNWATCH:
        end_reader(checker, &checker->watches, find_reader(&checker->watches, event->id));
        break;
    case CKIT_EVENT_AGENT_GONE:
    case CKIT_EVENT_ROLE_GONE:
        end_orphans(checker, &checker->hooks);
        end_orphans(checker, &checker->watches);
        break;
    case CKIT_EVENT_BELIEF:
        on_belief(checker, event);
        break;
    case CKIT_EVENT_CHANGE:
        on_change(checker, event);
        break;
    default:
        break;
    }
}

void model_free_readers(struct checker *checker)
{
    for (size_t i = checker->hooks.count; i-- > 0;)
        end_reader(checker, &checker->hooks, checker->hooks.items[i]);
    for (size_t i = checker->watches.count; i-- > 0;)
        end_reader(checker, &checker->watches, checker->watches.items[i]);
    free(checker->hooks.items);
    free(checker->watches.items);
}

/* The agent whose view the reader is promised. NULL if the way up to it is gone, or forks. */
static struct model_agent *viewed_agent(const struct model_reader *reader)
{
    struct model_agent *agent = reader->agent;

    if (!reader->via)
        return agent;
    for (; agent; agent = agent->superiors.count == 1 ? agent->superiors.items[0] : NULL) {
        for (size_t i = 0; i < agent->superiors.count; i++) {
            struct model_agent *superior = agent->superiors.items[i];

            if (strcmp(superior->name, reader->via) == 0)
                return superior;
        }
    }
    return NULL;
}

static bool same_values(const struct model_solution *expected, const struct model_solution *told)
{
    for (size_t i = 0; i < expected->count; i++)
        if (!expected->facts[i].may_lag &&
            !model_same_value(expected->facts[i].value, told->facts[i].value))
            return false;
    return true;
}

static void check_solutions(struct checker *checker, const struct model_reader *reader,
                            const struct model_set *expected)
{
    for (size_t i = 0; i < expected->count; i++) {
        const struct model_solution *told = find_solution(&reader->solutions, expected->items[i]);

        if (!told || !same_values(expected->items[i], told))
            fail_reader(checker, reader, "lacks a solution", expected->items[i]);
    }
    for (size_t i = 0; i < reader->solutions.count; i++)
        if (!find_solution(expected, reader->solutions.items[i]))
            fail_reader(checker, reader, "keeps a solution that does not hold",
                        reader->solutions.items[i]);
}

static void check_truth(struct checker *checker, const struct model_reader *watch,
                        const struct model_set *expected)
{
    bool is_pattern = ckit_kind_of(watch->condition) != CKIT_OPERATOR;
    ckit_truth truth = CKIT_FALSE;

    for (size_t i = 0; i < expected->count; i++) {
        const struct model_solution *solution = expected->items[i];

        if (!is_pattern || ckit_as_bool(solution->facts[0].value))
            truth = CKIT_TRUE;
    }
    if (watch->truth != truth)
        fail_reader(checker, watch, truth ? "should be true" : "should be false", NULL);
}

static ckit_truth passes(const struct model_reader *hook, const struct model_solution *solution)
{
    return solution ? model_passes(hook->comparison, solution->facts[0].value) : CKIT_FALSE;
}

/* A hook with a comparison promises only which keys of `these` are on which side of it. */
static void check_sides(struct checker *checker, const struct model_reader *hook,
                        const struct model_set *these, const struct model_set *those,
                        const char *what)
{
    for (size_t i = 0; i < these->count; i++)
        if (passes(hook, these->items[i]) == CKIT_TRUE &&
            passes(hook, find_solution(those, these->items[i])) == CKIT_FALSE)
            fail_reader(checker, hook, what, these->items[i]);
}

static void compare_with(struct checker *checker, const struct model_reader *reader,
                         const struct model_set *expected)
{
    if (reader->comparison) {
        check_sides(checker, reader, expected, &reader->solutions, "misses a crossing");
        check_sides(checker, reader, &reader->solutions, expected, "misses a crossing back");
        return;
    }
    check_solutions(checker, reader, expected);
    if (reader->role)
        check_truth(checker, reader, expected);
}

static void check_reader(struct checker *checker, const struct model_reader *reader)
{
    struct model_agent *agent = viewed_agent(reader);
    struct model_set view = {0}, expected = {0};

    if (!agent || checker_fault(checker))
        return;
    model_view(checker, agent, &view);
    if (model_solve(checker, &view, reader->condition, &expected))
        compare_with(checker, reader, &expected);
    model_free_all(&expected);
    model_free_all(&view);
}

void model_check_readers(struct checker *checker)
{
    for (size_t i = 0; i < checker->hooks.count; i++)
        check_reader(checker, checker->hooks.items[i]);
    for (size_t i = 0; i < checker->watches.count; i++)
        check_reader(checker, checker->watches.items[i]);
}
