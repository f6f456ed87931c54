/* What a mission can have that the flat teams cannot run. */
#include "teams/team.h"

static bool says(const ckit_config *map, const char *key, const char *usual)
{
    const char *text = ckit_config_text(ckit_config_get(map, key));

    return text && strcmp(text, usual) != 0;
}

static const char *in_goal(const ckit_config *goal)
{
    return says(goal, "escalate", "false") ? "a goal with `escalate`" : NULL;
}

static const char *in_each(const ckit_config *items, const char *(*seek)(const ckit_config *))
{
    const char *found = NULL;

    for (size_t i = 0; !found && i < ckit_config_count(items); i++)
        found = seek(ckit_config_item(items, i));
    return found;
}

static const char *in_role(const ckit_config *role)
{
    const char *found = in_each(ckit_config_get(role, "goals"), in_goal);

    if (ckit_config_get(role, "planner"))
        return "a planner";
    if (says(role, "slots", "1"))
        return "a role with several slots";
    return found ? found : in_each(ckit_config_get(role, "roles"), in_role);
}

static const char *in_entry(const ckit_config *entry)
{
    if (!ckit_config_get(entry, "agent"))
        return "a fault in its script";
    return ckit_config_get(entry, "leave") ? "a member that leaves" : in_goal(entry);
}

static const char *in_event(const struct node *node, const ckit_event *event)
{
    const struct ability *offer = node->abilities;

    if (event->kind == CKIT_EVENT_FACT)
        return node->members && node->group ? "a group with facts of its own inside another" : NULL;
    if (event->kind == CKIT_EVENT_ANSWER)
        return node->members ? "an `ask` of a group in its script" : NULL;
    if (node->members)
        return "a group with a body of its own";
    return offer && offer->role && strcmp(ckit_name(offer->role), event->role) != 0
               ? "an individual with several bodies"
               : NULL;
}

static void observe(const ckit_event *event, void *context)
{
    struct team *team = context;
    const struct node *node = is_team_role(event->role) ? NULL : team_find(team, event->agent);

    if (node && !team->obstacle && (team->obstacle = in_event(node, event)))
        ckit_stop(team->stage->kit);
}

void obstacles_seek(struct team *team)
{
    const uint64_t kinds = CKIT_EVENT_BIT(CKIT_EVENT_FACT) | CKIT_EVENT_BIT(CKIT_EVENT_ANSWER) |
                           CKIT_EVENT_BIT(CKIT_EVENT_OFFER);
    struct stage *stage = team->stage;

    if (!team->obstacle)
        team->obstacle = in_each(ckit_mission_config(stage->mission, "agents"), in_role);
    if (!team->obstacle)
        team->obstacle = in_each(ckit_mission_config(stage->mission, "script"), in_entry);
    stage_check(stage, ckit_observe(stage->kit, kinds, observe, team) == CKIT_OK);
}
