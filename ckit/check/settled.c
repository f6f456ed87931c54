/* What must hold of work once changes have stopped: no report is owed, and invariant 4. */
#include "model.h"

#include <inttypes.h>
#include <string.h>

static void fail_job(struct checker *checker, const struct model_job *job, int invariant,
                     const char *what)
{
    model_fail(checker, "invariant %d: %s %s %s (work %" PRIu64 ", instruction %" PRIu64 ")",
               invariant, job->holder->name, what, ckit_text(checker->kit, job->task), job->work,
               job->id);
}

static bool went_up(const struct model_job *job)
{
    return job->id && job->flags & CKIT_FLAG_DESIRE;
}

/* The agent that placed the work downwards: its owner, or the superior that took up a desire. */
static const struct model_agent *top_of(const struct model_job *job)
{
    while (job->parent && !went_up(job))
        job = job->parent;
    return job->holder;
}

static struct model_request request_for(const struct checker *checker, const struct model_job *job)
{
    return (struct model_request){.checker = checker,
                                  .task = job->task,
                                  .priority = job->priority,
                                  .top = top_of(job),
                                  .wish = model_root(job)};
}

static bool actuator_could_take(const struct model_request *request, const struct model_job *wish)
{
    const struct model_agent *owner = wish->holder;

    for (size_t i = 0; i < owner->roles.count; i++) {
        const struct model_role *role = owner->roles.items[i];

        if (!role->gone && strcmp(role->name, wish->actuator) == 0)
            return model_role_could_take(request, role);
    }
    for (size_t i = 0; i < owner->members.count; i++) {
        const struct model_agent *member = owner->members.items[i];

        if (strcmp(member->name, wish->actuator) == 0)
            return model_agent_could_take(request, member);
    }
    return false;
}

static bool superior_could_take(struct model_request request, const struct model_agent *agent)
{
    for (size_t i = 0; i < agent->superiors.count; i++) {
        request.top = agent->superiors.items[i];
        if (model_agent_could_take(&request, request.top) ||
            superior_could_take(request, request.top))
            return true;
    }
    return false;
}

static bool could_be_placed(const struct checker *checker, const struct model_job *wish)
{
    struct model_request request = request_for(checker, wish);

    if (wish->form.min)
        return model_members_could_take(&request, wish->holder, wish->form.min);
    if (wish->actuator && !(wish->flags & CKIT_FLAG_PREFER))
        return actuator_could_take(&request, wish);
    if (wish->flags & (CKIT_FLAG_DESIRE | CKIT_FLAG_ESCALATE) &&
        superior_could_take(request, wish->holder))
        return true;
    return !(wish->flags & CKIT_FLAG_DESIRE) && model_agent_could_take(&request, wish->holder);
}

static bool has_part_named(const struct model_job *job, const char *name)
{
    for (size_t i = 0; i < job->children.count; i++) {
        const struct model_job *part = job->children.items[i];

        if (strcmp(part->role ? part->role->name : part->holder->name, name) == 0)
            return true;
    }
    return false;
}

static bool should_move_back(const struct checker *checker, const struct model_job *wish)
{
    struct model_request request = request_for(checker, wish);

    return wish->flags & CKIT_FLAG_GOAL && wish->flags & CKIT_FLAG_PREFER && !wish->declined &&
           model_follows_team_rule(wish) && model_team(wish->holder, wish->task).size.max == 1 &&
           !has_part_named(wish, wish->actuator) && actuator_could_take(&request, wish);
}

static void check_wish(struct checker *checker, const struct model_job *wish)
{
    if (wish->role->gone)
        fail_job(checker, wish, 4, "still wants, for a role that has gone,");
    else if (wish->serves && !model_action(checker, wish->serves))
        fail_job(checker, wish, 4, "still wants, for an instruction that is over,");
    else if (wish->resting || wish->flags & CKIT_FLAG_TOGETHER ||
             (wish->form.min && !model_forms_from_members(wish)))
        return;
    else if (!model_is_running(wish) && could_be_placed(checker, wish))
        fail_job(checker, wish, 4, "could place, but keeps waiting,");
    else if (!wish->children.count && !wish->explained)
        fail_job(checker, wish, 4, "does not say why it keeps waiting");
    else if (model_is_running(wish) && should_move_back(checker, wish))
        fail_job(checker, wish, 4, "has not moved back to the one that it prefers");
}

static void check_instruction(struct checker *checker, const struct model_job *job)
{
    bool linked =
        job->role ||
        model_has(went_up(job) ? &job->issuer->superiors : &job->issuer->members, job->holder);

    if (!linked)
        fail_job(checker, job, 3, "has parted from the issuer, but owes a report on");
    else if (!job->parent)
        fail_job(checker, job, 4, "holds, though nobody wants it,");
    else if (job->action && job->action->stopping)
        fail_job(checker, job, 3, "is still stopping, and owes a report on");
    else if (!job->action && !job->children.count && !went_up(job))
        fail_job(checker, job, 3, "is not doing, and owes a report on,");
}

static bool could_grow(const struct checker *checker, const struct model_job *team)
{
    struct model_request request = request_for(checker, team);

    request.priority = CKIT_IDLE;
    for (size_t i = 0; i < team->holder->members.count; i++) {
        const struct model_agent *member = team->holder->members.items[i];

        if (!has_part_named(team, member->name) && !model_is_shared(&request, member) &&
            model_agent_could_take(&request, member))
            return true;
    }
    return false;
}

static void check_team(struct checker *checker, const struct model_job *job)
{
    const struct model_job *part = job->children.count ? job->children.items[0] : NULL;
    ckit_team size = model_team_size(job);

    if (!part || part->role || went_up(part) || !model_follows_team_rule(job))
        return;
    if (size.min != CKIT_ALL && job->children.count + job->done < size.min)
        fail_job(checker, job, 4, "has a team below its minimum for");
    else if (job->children.count < size.max && !job->done && !model_root(job)->declined &&
             could_grow(checker, job))
        fail_job(checker, job, 4, "leaves an idle member out of its team for");
}

static void check_action(struct checker *checker, const struct model_action *action)
{
    const struct model_job *wish = action->job ? model_root(action->job) : NULL;

    if (!action->lost && (!wish || wish->id || wish->holder->gone))
        model_fail(checker, "invariant 4: %s is doing %s (work %" PRIu64 "), which nobody wants",
                   action->role->agent->name, ckit_text(checker->kit, action->task), action->work);
}

/* Offline work is not settled until both of its ends are up. */
void model_check_work_settled(struct checker *checker)
{
    bool apart = model_some_host_is_down(checker);

    for (size_t i = 0; i < checker->actions.count; i++) {
        const struct model_action *action = checker->actions.items[i];

        if (!apart || !action->offline)
            check_action(checker, action);
    }
    for (size_t i = 0; i < checker->jobs.count; i++) {
        const struct model_job *job = checker->jobs.items[i];

        if (job->id && !job->issuer->gone && !(apart && job->flags & CKIT_FLAG_OFFLINE))
            check_instruction(checker, job);
    }
    for (size_t i = 0; i < checker->jobs.count && !checker_fault(checker); i++) {
        const struct model_job *job = checker->jobs.items[i];

        if (job->holder->gone || (apart && job->flags & CKIT_FLAG_OFFLINE))
            continue;
        if (!job->id)
            check_wish(checker, job);
        check_team(checker, job);
    }
}
