/* A goal's keys, under `goals` or in the script. */
#include "model.h"

/* ---- Actuators ---- */

static bool is_actuator(const ckit_mission *mission, uint32_t owner, const char *name)
{
    const mission_agent *group = mission_agent_at(mission, owner);
    const mission_agent *named = mission_find_agent(mission, name);
    return named == group || (named && mission_is_member(mission, named, owner)) ||
           ckit_config_get(ckit_config_get(group->definition->node, "roles"), name);
}

typedef struct constituents {
    const ckit_mission *mission;
    const ckit_config *roles;
    uint32_t group;
} constituents;

/* The group's roles, and then every membership, with no name for those in other groups. */
static const char *constituent_name(const void *names, size_t index)
{
    const constituents *of = names;
    const ckit_config *role = ckit_config_key(of->roles, index);
    if (role)
        return role->text;
    const mission_membership *all = of->mission->memberships.items;
    const mission_membership *membership = &all[index - ckit_config_count(of->roles)];
    return membership->group == of->group ? mission_agent_at(of->mission, membership->member)->name
                                          : NULL;
}

static void refuse_actuator(ckit_mission *mission, const ckit_config *node, uint32_t owner)
{
    const mission_definition *group = mission_agent_at(mission, owner)->definition;
    const ckit_config *roles = ckit_config_get(group->node, "roles");
    constituents known = {mission, ckit_config_key(roles, 0) ? roles : NULL, owner};
    if (mission_find_agent(mission, node->text)) {
        ckit_mission_error(mission, node,
                           "\"%s\" is not a member of %s; name one of its own members or roles",
                           node->text, group->key->text);
        return;
    }
    const char *nearest =
        mission_nearest(mission, node->text, constituent_name, &known,
                        ckit_config_count(known.roles) + mission->memberships.count);
    if (nearest)
        ckit_mission_error(mission, node, "unknown member or role \"%s\"; did you mean \"%s\"?",
                           node->text, nearest);
    else
        ckit_mission_error(mission, node, "unknown member or role \"%s\"; name one that %s has",
                           node->text, group->key->text);
}

static const char *read_actuator(ckit_mission *mission, const ckit_config *node, uint32_t owner)
{
    const char *name = ckit_config_name(mission, node);
    if (name && !is_actuator(mission, owner, name))
        refuse_actuator(mission, node, owner);
    return name;
}

/* ---- Checking ---- */

static void check_options(ckit_mission *mission, const ckit_config *map, uint32_t owner,
                          mission_goal *goal)
{
    int64_t priority = 0;
    ckit_config_int(mission, ckit_config_get(map, "priority"), CKIT_MIN_PRIORITY, CKIT_MAX_PRIORITY,
                    &priority);
    goal->priority = (int32_t)priority;
    ckit_config_bool(mission, ckit_config_get(map, "once"), &goal->once);
    ckit_config_bool(mission, ckit_config_get(map, "escalate"), &goal->escalate);
    ckit_config_bool(mission, ckit_config_get(map, "offline"), &goal->offline);
    mission_read_period(mission, ckit_config_get(map, "retry"), &goal->retry);
    mission_read_period(mission, ckit_config_get(map, "timeout"), &goal->timeout);
    goal->actuator = read_actuator(mission, ckit_config_get(map, "actuator"), owner);
    goal->prefer = read_actuator(mission, ckit_config_get(map, "prefer"), owner);
    if (goal->actuator && goal->prefer)
        ckit_mission_error(mission, ckit_config_get(map, "prefer"),
                           "`actuator` leaves no choice for `prefer`; keep one of them");
}

static void check_form(ckit_mission *mission, const ckit_config *map, mission_goal *goal)
{
    const ckit_config *node = ckit_config_get(map, "form");
    if (node && mission_read_team_size(mission, node, &goal->form) &&
        (goal->actuator || goal->prefer || goal->escalate || goal->offline))
        ckit_mission_error(mission, node,
                           "`form` cannot go with `actuator`, `prefer`, `escalate` or `offline`; "
                           "keep one of them");
}

static void check_until(ckit_mission *mission, const ckit_config *until, const ckit_term *bound)
{
    ckit_time duration;
    if (ckit_config_text(until) && ckit_parse_duration(until->text, &duration))
        ckit_mission_error(mission, until,
                           "a goal's `until` is a condition; for a time limit write `timeout: %s`",
                           until->text);
    else
        mission_check_condition(mission, until, bound);
}

void mission_check_goal(ckit_mission *mission, const ckit_config *map, uint32_t owner,
                        mission_goal *goal)
{
    goal->task = ckit_config_require(mission, map, "do");
    goal->when = ckit_config_get(map, "when");
    goal->until = ckit_config_get(map, "until");
    check_options(mission, map, owner, goal);
    check_form(mission, map, goal);

    const ckit_term *task = mission_read_named(mission, goal->task, "task");
    const ckit_term *bound = mission_check_condition(mission, goal->when, NULL);
    if (task && goal->actuator && !goal->escalate && is_actuator(mission, owner, goal->actuator))
        mission_demand_of(mission, goal->task, task, owner, goal->actuator);
    else if (task)
        mission_demand(mission, goal->task, task, owner,
                       goal->escalate || goal->form.min ? DEMAND_ANYWHERE : DEMAND_BELOW);
    if (goal->when && !bound)
        return;
    check_until(mission, goal->until, bound);
    const ckit_term *variable = task ? mission_unbound(task, bound) : NULL;
    if (variable)
        ckit_mission_error(mission, goal->task,
                           "%s is unbound; each variable of `do` must be in `when`, and not only "
                           "under a `not`",
                           ckit_text(mission->kit, variable));
}

/* ---- Starting ---- */

ckit_status mission_start_goal(ckit_mission *mission, ckit_role *role, const mission_goal *goal)
{
    const ckit_term *self = mission_self(mission->kit, ckit_agent_name(ckit_role_agent(role)));
    const ckit_term *task = mission_bound_term(mission, goal->task, self);
    ckit_goal_options options = {
        .when = mission_bound_term(mission, goal->when, self),
        .until = mission_bound_term(mission, goal->until, self),
        .retry = goal->retry,
        .form = goal->form,
        .act = {.priority = goal->priority,
                .actuator = goal->actuator,
                .prefer = goal->prefer,
                .timeout = goal->timeout,
                .once = goal->once,
                .offline = goal->offline,
                .escalate = goal->escalate},
    };
    bool made = (options.when || !goal->when) && (options.until || !goal->until);
    if (made && mission->variation.goal)
        return mission->variation.goal(role, task, &options, mission->variation.context);
    return made && ckit_goal(role, task, &options, NULL, NULL)
               ? CKIT_OK
               : ckit_last_error(mission->kit)->status;
}
