/* A goal keeps one instance for each binding of `when` that holds or still has work. */
#include "execution/goal.h"

#include <stdio.h>

#include "base/error.h"
#include "execution/intention.h"
#include "knowledge/watcher.h"
#include "step/notice.h"

struct goal {
    struct tree_node node;
    struct arbitrator *arbitrator;
    ckit_id id;
    const ckit_term *task, *when, *until;
    struct wish wish;
    struct watcher *trigger; /* NULL if it will not fire again */
    struct watcher *keeper;  /* keeps the hooks for `until` installed between instances */
    struct tree instances;
};

struct instance {
    struct tree_node node;
    struct goal *goal;
    const ckit_term *bindings;
    uint32_t solutions; /* of `when`, with these bindings */
    struct work *work;
    struct watcher *until;
    bool judged; /* `until` has been looked at, so the work may start */
    bool again;  /* `when` became true once more while the work was being stopped */
};

static int goal_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)id, OWNER(node, struct goal, node)->id);
}

static int instance_order(const void *bindings, const struct tree_node *node)
{
    return ckit_compare(bindings, OWNER(node, struct instance, node)->bindings);
}

static void destroy_if_over(struct goal *goal)
{
    struct store *store = store_of(goal->arbitrator);
    const ckit_term *terms[] = {goal->task,       goal->when,          goal->until,
                                goal->wish.actor, goal->wish.actuator, goal->wish.prefer};

    if (goal->trigger || goal->instances.root)
        return;
    notice_post(goal->arbitrator->context, NOTICE_GOAL_OVER, goal->id);
    watcher_destroy(goal->keeper);
    tree_remove(&execution_of(goal->arbitrator)->goals, &goal->node);
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        term_release(store, terms[i]);
    DELETE(store, goal);
}

static struct instance *instance_for(struct goal *goal, const ckit_term *bindings)
{
    struct instance *instance =
        TREE_FIND(&goal->instances, bindings, instance_order, struct instance, node);

    if (!instance) {
        instance = NEW(store_of(goal->arbitrator), struct instance);
        instance->goal = goal;
        instance->bindings = term_keep(bindings);
        tree_insert(&goal->instances, &instance->node, bindings, instance_order);
    }
    return instance;
}

static void drop_if_unused(struct instance *instance)
{
    struct goal *goal = instance->goal;

    if (instance->solutions > 0 || instance->work)
        return;
    tree_remove(&goal->instances, &instance->node);
    term_release(store_of(goal->arbitrator), instance->bindings);
    DELETE(store_of(goal->arbitrator), instance);
}

static void fire(struct instance *instance);

static void on_concluded(void *context)
{
    struct instance *instance = context;
    struct goal *goal = instance->goal;

    watcher_destroy(instance->until);
    instance->until = NULL;
    instance->work = NULL;
    if (instance->again && instance->solutions > 0)
        fire(instance);
    instance->again = false;
    drop_if_unused(instance);
    destroy_if_over(goal);
}

static const ckit_term *bound(const struct instance *instance, const ckit_term *term)
{
    struct bindings bindings;

    bindings_from_list(&bindings, instance->bindings);
    return term ? substitute(store_of(instance->goal->arbitrator), term, &bindings) : NULL;
}

static void on_until(void *context, struct answer *answer)
{
    struct instance *instance = context;
    struct store *store = store_of(instance->goal->arbitrator);
    char reason[sizeof(struct brief) + 16];

    if (answer->public.truth == CKIT_TRUE) {
        snprintf(reason, sizeof reason, "now %s",
                 brief(bound(instance, instance->goal->until)).text);
        work_end(instance->work, ending_of(store, CKIT_CANCELLED, reason), true);
    } else if (!instance->judged) {
        instance->work->resting = false;
        work_touch(instance->work);
    }
    instance->judged = true;
    answer_destroy(store, answer);
}

/* Bindings can make a task larger than any that a role could write. Without a limit, a goal that
 * reads `desires` or `intends` could feed on its own work for ever. */
static bool fail_if_too_large(struct work *work)
{
    ckit_error error;

    if (intentions_check_size(work, &error))
        return false;
    work_end(work, ending_of(store_of(work->arbitrator), CKIT_FAILED, error.message), true);
    return true;
}

static void fire(struct instance *instance)
{
    struct goal *goal = instance->goal;
    struct arbitrator *arbitrator = goal->arbitrator;
    bool observed = is_observed(arbitrator->context, CKIT_EVENT_WANTED);

    instance->work = owner_want(arbitrator, goal->id, bound(instance, goal->task), &goal->wish,
                                observed ? bound(instance, goal->when) : NULL);
    instance->work->owner->concluded = on_concluded;
    instance->work->owner->context = instance;
    if ((goal->when && fail_if_too_large(instance->work)) || !goal->until)
        return;
    instance->judged = false;
    instance->work->resting = true;
    instance->until = watcher_create(arbitrator, &(struct watch){.condition = goal->until,
                                                                 .bindings = instance->bindings,
                                                                 .changed = on_until,
                                                                 .owner = instance});
}

/* Additions come first, so that a fact that only changed its value does not fire the goal again. */
static void on_when(void *context, struct answer *answer)
{
    struct goal *goal = context;
    const ckit_answer *change = &answer->public;

    for (size_t i = 0; i < change->count; i++) {
        struct instance *instance = instance_for(goal, change->solutions[i].bindings);
        if (instance->solutions++ > 0)
            continue;
        if (!instance->work)
            fire(instance);
        else
            instance->again = instance->work->ending && instance->work->final;
    }
    for (size_t i = 0; i < change->removed_count; i++) {
        struct instance *instance = instance_for(goal, change->removed[i].bindings);
        instance->solutions--;
        drop_if_unused(instance);
    }
    answer_destroy(store_of(goal->arbitrator), answer);
}

void goal_start(struct arbitrator *arbitrator, ckit_id id, const ckit_term *task,
                const ckit_term *when, const ckit_term *until, const struct wish *wish)
{
    struct goal *goal = NEW(store_of(arbitrator), struct goal);

    goal->arbitrator = arbitrator;
    goal->id = id;
    goal->task = term_keep(task);
    goal->when = term_keep(when);
    goal->until = term_keep(until);
    goal->wish = *wish;
    term_keep(wish->actor);
    term_keep(wish->actuator);
    term_keep(wish->prefer);
    tree_insert(&execution_of(arbitrator)->goals, &goal->node, &id, goal_order);
    if (!when) {
        fire(instance_for(goal, term_list(store_of(arbitrator), 0, NULL)));
        return;
    }
    if (until)
        goal->keeper = watcher_create(arbitrator, &(struct watch){.condition = until});
    goal->trigger = watcher_create(
        arbitrator, &(struct watch){.condition = when, .changed = on_when, .owner = goal});
}

bool goal_cancel(struct arbitrator *arbitrator, ckit_id id)
{
    struct goal *goal =
        TREE_FIND(&execution_of(arbitrator)->goals, &id, goal_order, struct goal, node);

    if (!goal)
        return false;
    watcher_destroy(goal->trigger);
    goal->trigger = NULL;
    TREE_EACH (instance, &goal->instances, struct instance, node) {
        if (instance->work)
            work_end(instance->work, (struct ending){.outcome = CKIT_CANCELLED}, true);
        instance->solutions = 0;
        drop_if_unused(instance);
    }
    destroy_if_over(goal);
    return true;
}
