/* Who could take a task now. The choice rule is greedy, so the model says yes only where every
 * order of trying would succeed, and no wherever it cannot tell. */
#include "model.h"

#include <string.h>

static bool is_part_of(const struct model_job *job, const struct model_job *whole)
{
    while (job && job != whole)
        job = job->parent;
    return job != NULL;
}

/* Whether a planner may be holding the agent between two actions that go together. */
static bool may_be_held(const struct checker *checker, const struct model_agent *agent)
{
    for (size_t i = 0; i < checker->actions.count; i++) {
        const struct model_action *action = checker->actions.items[i];

        if (action->together && model_is_within(agent, action->role->agent))
            return true;
    }
    return false;
}

/* An action never comes back to the role that took it, and nor do the actions that serve it. */
static bool is_barred(const struct model_request *request, const struct model_role *role)
{
    for (const struct model_job *wish = request->wish; wish;) {
        const struct model_action *served = model_action(request->checker, wish->serves);

        if (wish->role == role && !(wish->flags & CKIT_FLAG_GOAL))
            return true;
        wish = served && served->job ? model_root(served->job) : NULL;
    }
    return false;
}

bool model_role_could_take(const struct model_request *request, const struct model_role *role)
{
    size_t immovable = 0;

    if (!model_role_offers(role, request->task) || is_barred(request, role))
        return false;
    for (size_t i = 0; i < role->actions.count; i++) {
        const struct model_job *job = ((struct model_action *)role->actions.items[i])->job;

        immovable +=
            !job || (job->priority >= request->priority && !is_part_of(job, request->given_up));
    }
    return immovable < role->slots && !may_be_held(request->checker, role->agent);
}

bool model_is_shared(const struct model_request *request, const struct model_agent *agent)
{
    size_t paths = 0;

    for (size_t i = 0; i < agent->superiors.count; i++)
        paths += model_is_within(agent->superiors.items[i], request->top);
    for (size_t i = 0; paths < 2 && i < agent->members.count; i++)
        if (model_is_shared(request, agent->members.items[i]))
            return true;
    return paths > 1;
}

static bool offers(const struct model_agent *agent, const ckit_term *task);

static size_t count_offering(const struct model_agent *group, const ckit_term *task)
{
    size_t count = 0;

    for (size_t i = 0; i < group->members.count; i++)
        count += offers(group->members.items[i], task);
    return count;
}

static bool offers(const struct model_agent *agent, const ckit_term *task)
{
    uint32_t min = model_team(agent, task).size.min;

    for (size_t i = 0; i < agent->roles.count; i++)
        if (model_role_offers(agent->roles.items[i], task))
            return true;
    return count_offering(agent, task) >= (min == CKIT_ALL ? 1 : min);
}

/* Two members of a team that share an agent may both be counting on it. */
static bool could_join(const struct model_request *request, const struct model_agent *member,
                       size_t needed)
{
    return (needed == 1 || !model_is_shared(request, member)) &&
           model_agent_could_take(request, member);
}

/* Work keeps the member that it prefers, or it would move straight back to it. */
static bool is_preferred(const struct model_job *team, const struct model_job *part)
{
    return team->actuator && strcmp(team->actuator, part->holder->name) == 0;
}

/* The group picks one of its teams to give a member up, and cannot see which slot that frees. */
static bool is_in_another_team(const struct checker *checker, const struct model_job *part)
{
    for (size_t i = 0; i < checker->jobs.count; i++) {
        const struct model_job *job = checker->jobs.items[i];

        if (job != part && job->issuer == part->issuer && job->holder == part->holder &&
            job->parent && job->parent->children.count > 1)
            return true;
    }
    return false;
}

/* How many members `team` can give up that could take the task then, and not otherwise. The rule
 * may spend the team's surplus on members that could have taken it anyway. */
static size_t count_spares(const struct model_request *request, const struct model_job *team,
                           size_t needed)
{
    size_t kept = model_team_size(team).min;
    struct model_request freed = *request;
    size_t spares = 0;

    if (team->done || kept >= team->children.count)
        return 0;
    for (size_t i = 0; i < team->children.count; i++) {
        const struct model_job *part = team->children.items[i];

        freed.given_up = part;
        if (could_join(request, part->holder, needed))
            kept++;
        else if (!is_preferred(team, part) && !is_in_another_team(request->checker, part))
            spares += could_join(&freed, part->holder, needed);
    }
    if (kept >= team->children.count)
        return 0;
    return spares < team->children.count - kept ? spares : team->children.count - kept;
}

/* Looks at one team at a time, because a member with several slots can be in two. */
static size_t most_spares(const struct model_request *request, const struct model_agent *group,
                          size_t needed)
{
    size_t most = 0;

    if (request->priority == CKIT_IDLE || request->given_up)
        return 0;
    for (size_t i = 0; i < request->checker->jobs.count; i++) {
        const struct model_job *job = request->checker->jobs.items[i];

        if (job->holder == group && model_follows_team_rule(job)) {
            size_t spares = count_spares(request, job, needed);

            most = spares > most ? spares : most;
        }
    }
    return most;
}

bool model_members_could_take(const struct model_request *request, const struct model_agent *group,
                              size_t needed)
{
    size_t able = 0;

    if (needed == CKIT_ALL)
        needed = count_offering(group, request->task);
    if (needed == 0 || needed > group->members.count)
        return false;
    for (size_t i = 0; i < group->members.count; i++)
        able += could_join(request, group->members.items[i], needed);
    return able >= needed || able + most_spares(request, group, needed) >= needed;
}

bool model_agent_could_take(const struct model_request *request, const struct model_agent *agent)
{
    for (size_t i = 0; i < agent->roles.count; i++)
        if (model_role_could_take(request, agent->roles.items[i]))
            return true;
    return model_members_could_take(request, agent, model_team(agent, request->task).size.min);
}
