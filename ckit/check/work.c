/* Follows wishes, instructions and actions, and checks invariants 1 to 3 as they change. */
#include "model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct model_job *model_job(const struct checker *checker, ckit_id id, ckit_id work)
{
    for (size_t i = checker->jobs.count; i-- > 0;) {
        struct model_job *job = checker->jobs.items[i];

        if (job->id == id && (id || job->work == work))
            return job;
    }
    return NULL;
}

struct model_action *model_action(const struct checker *checker, ckit_id id)
{
    for (size_t i = checker->actions.count; i-- > 0;) {
        struct model_action *action = checker->actions.items[i];

        if (action->id == id)
            return action;
    }
    return NULL;
}

const struct model_job *model_root(const struct model_job *job)
{
    while (job->parent)
        job = job->parent;
    return job;
}

bool model_is_running(const struct model_job *job)
{
    for (size_t i = 0; i < job->children.count; i++)
        if (model_is_running(job->children.items[i]))
            return true;
    return job->action != NULL;
}

static bool has_coalition(const struct model_set *agents)
{
    for (size_t i = 0; i < agents->count; i++)
        if (((const struct model_agent *)agents->items[i])->is_coalition)
            return true;
    return false;
}

bool model_forms_from_members(const struct model_job *job)
{
    return job->form.min && job->holder->members.count > 0 &&
           !has_coalition(&job->holder->members) && !has_coalition(&job->holder->superiors);
}

ckit_team model_team_size(const struct model_job *job)
{
    return job->form.min ? job->form : model_team(job->holder, job->task).size;
}

bool model_follows_team_rule(const struct model_job *job)
{
    bool named = job->actuator && !(job->flags & CKIT_FLAG_PREFER);

    if (job->form.min)
        return model_forms_from_members(job);
    return !named && !(job->flags & CKIT_FLAG_TOGETHER) &&
           model_team(job->holder, job->task).since < job->since;
}

static void fail_at(struct checker *checker, const ckit_event *event, int invariant,
                    const char *what)
{
    model_fail(checker, "invariant %d: %s %s %s (work %" PRIu64 ", instruction %" PRIu64 ")",
               invariant, event->agent, what, ckit_text(checker->kit, event->term), event->work,
               event->id);
}

static struct model_job *begin_job(struct checker *checker, const ckit_event *event)
{
    struct model_job *job = model_new(checker, &checker->jobs, sizeof *job);

    if (job)
        *job = (struct model_job){.work = event->work,
                                  .task = ckit_keep(event->term),
                                  .priority = event->priority,
                                  .flags = event->flags,
                                  .since = checker->events};
    return job;
}

static void end_job(struct checker *checker, struct model_job *job)
{
    for (size_t i = 0; i < job->children.count; i++)
        ((struct model_job *)job->children.items[i])->parent = NULL;
    if (job->parent)
        model_remove(&job->parent->children, job);
    if (job->action)
        job->action->job = NULL;
    model_remove(&checker->jobs, job);
    ckit_release(checker->kit, job->task);
    free(job->children.items);
    free(job->actuator);
    free(job);
}

static void on_wanted(struct checker *checker, const ckit_event *event)
{
    struct model_action *served = model_action(checker, event->parent);
    struct model_job *wish;

    if (model_job(checker, 0, event->work)) {
        fail_at(checker, event, 3, "reuses the id of live work for");
        return;
    }
    wish = begin_job(checker, event);
    if (!wish)
        return;
    wish->holder = model_agent(checker, event->agent);
    wish->role = model_role(checker, event->agent, event->role);
    wish->actuator = model_copy(checker, event->name);
    wish->serves = event->parent;
    wish->form = event->team;
    if (served && event->flags & CKIT_FLAG_TOGETHER)
        served->together = true;
}

static void on_waiting(const struct checker *checker, const ckit_event *event)
{
    static const char resting[] = "resting", asking_later[] = "too few agents";
    struct model_job *wish = model_job(checker, 0, event->work);

    if (!wish)
        return;
    wish->explained = true;
    wish->resting =
        event->reason && (strncmp(event->reason, resting, strlen(resting)) == 0 ||
                          strncmp(event->reason, asking_later, strlen(asking_later)) == 0);
}

static void on_ended(struct checker *checker, const ckit_event *event)
{
    struct model_job *wish;

    if (!(event->flags & CKIT_FLAG_OWNED))
        return;
    wish = model_job(checker, 0, event->work);
    if (wish)
        end_job(checker, wish);
    else
        fail_at(checker, event, 3, "ends twice, or never wanted,");
}

static void attach(struct checker *checker, struct model_job *job, struct model_job *parent)
{
    if (!parent || !model_add(checker, &parent->children, job))
        return;
    job->parent = parent;
    parent->explained = parent->resting = false;
    job->flags |= parent->flags & CKIT_FLAG_TOGETHER;
}

static void on_issued(struct checker *checker, const ckit_event *event)
{
    struct model_job *parent = model_job(checker, event->parent, event->work);
    struct model_job *job = model_job(checker, event->id, event->work);

    if (job && job->flags & CKIT_FLAG_RESERVE && !(event->flags & CKIT_FLAG_RESERVE)) {
        job->flags &= ~(uint32_t)CKIT_FLAG_RESERVE;
        return;
    }
    if (job) {
        fail_at(checker, event, 3, "reuses the id of a live instruction for");
        return;
    }
    job = begin_job(checker, event);
    if (!job)
        return;
    job->id = event->id;
    job->above = event->parent;
    job->issuer = model_agent(checker, event->agent);
    job->holder =
        event->flags & CKIT_FLAG_TO_ROLE ? job->issuer : model_agent(checker, event->peer);
    if (event->flags & CKIT_FLAG_TO_ROLE)
        job->role = model_role(checker, event->agent, event->peer);
    attach(checker, job, parent);
}

static void on_reported(struct checker *checker, const ckit_event *event)
{
    struct model_job *job = event->id ? model_job(checker, event->id, event->work) : NULL;

    if (!job) {
        fail_at(checker, event, 3, "gets a second report, or one that it is not owed, on");
        return;
    }
    if (strcmp(job->issuer->name, event->agent) != 0) {
        fail_at(checker, event, 3, "gets another issuer's report on");
        return;
    }
    if (job->parent && event->outcome == CKIT_DONE)
        job->parent->done++;
    if (job->action && event->outcome == CKIT_LOST)
        job->action->lost = true;
    if (!job->role && event->outcome == CKIT_LOST)
        model_note_loss(checker, job);
    end_job(checker, job);
}

static void check_one_placement(struct checker *checker, const ckit_event *event,
                                const struct model_action *action)
{
    for (size_t i = 0; i < checker->actions.count; i++) {
        const struct model_action *other = checker->actions.items[i];

        if (other == action || other->work != event->work || other->lost || other->frozen)
            continue;
        if (other->placement != event->placement)
            fail_at(checker, event, 2, "begins, while another placement still runs,");
        else if (other->role->agent == action->role->agent)
            fail_at(checker, event, 2, "counts twice in one placement of");
    }
}

/* A group keeps the placement's id when it replaces a member, so ids alone would miss a
 * replacement that starts too soon. No level may run more parts than its rule allows. */
static void check_team_sizes(struct checker *checker, const ckit_event *event,
                             const struct model_job *job)
{
    for (job = job->parent; job; job = job->parent) {
        size_t running = 0;

        for (size_t i = 0; i < job->children.count; i++)
            running += model_is_running(job->children.items[i]);
        if (model_follows_team_rule(job) && running > model_team_size(job).max)
            fail_at(checker, event, 2, "is one more than its group may use for");
    }
}

static void on_action(struct checker *checker, const ckit_event *event)
{
    struct model_role *role = model_role(checker, event->agent, event->role);
    struct model_job *job = event->id ? model_job(checker, event->id, event->work) : NULL;
    struct model_action *action;

    if (!role)
        return;
    if (!job || job->action) {
        fail_at(checker, event, 3, "begins, with no instruction of its own,");
        return;
    }
    if (role->actions.count >= role->slots)
        fail_at(checker, event, 1, "has a role with no free slot for");
    action = model_new(checker, &checker->actions, sizeof *action);
    if (!action)
        return;
    *action = (struct model_action){.id = event->id,
                                    .work = event->work,
                                    .placement = event->placement,
                                    .task = ckit_keep(event->term),
                                    .role = role,
                                    .job = job,
                                    .offline = job->flags & CKIT_FLAG_OFFLINE,
                                    .above = job->above};
    job->action = action;
    model_add(checker, &role->actions, action);
    model_check_start(checker, action, event->time);
    if (!action->frozen)
        check_one_placement(checker, event, action);
    check_team_sizes(checker, event, job);
}

static void end_action(struct checker *checker, struct model_action *action)
{
    if (action->job)
        action->job->action = NULL;
    model_remove(&action->role->actions, action);
    model_remove(&checker->actions, action);
    ckit_release(checker->kit, action->task);
    free(action);
}

static void on_action_change(struct checker *checker, const ckit_event *event)
{
    struct model_action *action = model_action(checker, event->id);
    struct model_job *wish = model_job(checker, 0, event->work);

    if (!action) {
        fail_at(checker, event, 3, "stops, though no role of it is doing so,");
    } else if (event->kind == CKIT_EVENT_STOPPING) {
        action->stopping = true;
    } else {
        if (wish && event->outcome == CKIT_REFUSED)
            wish->declined = true;
        end_action(checker, action);
    }
}

void model_follow_work(struct checker *checker, const ckit_event *event)
{
    switch (event->kind) {
    case CKIT_EVENT_WANTED:
        on_wanted(checker, event);
        break;
    case CKIT_EVENT_WAITING:
        on_waiting(checker, event);
        break;
    case CKIT_EVENT_ENDED:
        on_ended(checker, event);
        break;
    case CKIT_EVENT_ISSUED:
        on_issued(checker, event);
        break;
    case CKIT_EVENT_REPORTED:
        on_reported(checker, event);
        break;
    case CKIT_EVENT_ACTION:
        on_action(checker, event);
        break;
    case CKIT_EVENT_STOPPING:
    case CKIT_EVENT_ACTION_ENDED:
        on_action_change(checker, event);
        break;
    default:
        break;
    }
}

void model_free_work(struct checker *checker)
{
    for (size_t i = checker->actions.count; i-- > 0;)
        end_action(checker, checker->actions.items[i]);
    for (size_t i = checker->jobs.count; i-- > 0;)
        end_job(checker, checker->jobs.items[i]);
    free(checker->actions.items);
    free(checker->jobs.items);
}
