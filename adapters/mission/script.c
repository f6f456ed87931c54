/* The script: things that happen to agents at set times. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

#define ASK_OPTIONS "fresh", "sources", "max_age", "via"
#define VERBS "tell", "forget", "ask", "do", "cancel", "join", "leave"

typedef struct entry {
    ckit_mission *mission;
    const ckit_config *node;
    uint32_t *agents;
    size_t agent_count;
    ckit_time at;
    mission_goal *goal;
    ckit_ask_options *ask;
    size_t faults_before; /* entries at one time happen in the order of the file */
} entry;

static const char *const verbs[] = {VERBS, NULL};
static const char *const faults[] = {MISSION_FAULTS, NULL};

/* ---- Reading ---- */

static bool has_any(const ckit_config *map, const char *const *keys)
{
    for (size_t i = 0; i < map->count; i++)
        if (mission_is_listed(keys, ckit_config_key(map, i)->text))
            return true;
    return false;
}

/* Reports each option that lacks the verb which it belongs to. Both verbs take `timeout`. */
static void check_options_apply(ckit_mission *mission, const ckit_config *node)
{
    static const char *const of_goal[] = {MISSION_GOAL_OPTIONS, NULL};
    static const char *const of_ask[] = {ASK_OPTIONS, "timeout", NULL};
    bool does = ckit_config_get(node, "do"), asks = ckit_config_get(node, "ask");
    for (size_t i = 0; i < node->count; i++) {
        const ckit_config *key = ckit_config_key(node, i);
        bool for_goal = mission_is_listed(of_goal, key->text);
        bool for_ask = mission_is_listed(of_ask, key->text);
        if ((for_goal || for_ask) && !(for_goal && does) && !(for_ask && asks))
            ckit_mission_error(mission, key, "\"%s\" goes with `%s`, which this entry lacks",
                               key->text, for_goal ? "do" : "ask");
    }
}

static bool check_keys(ckit_mission *mission, const ckit_config *node)
{
    static const char *const keys[] = {"at",        "agent",        VERBS, MISSION_GOAL_OPTIONS,
                                       ASK_OPTIONS, MISSION_FAULTS, NULL};
    size_t errors = mission->reported[CKIT_ERROR];
    if (!ckit_config_map(mission, node, keys))
        return false;
    if (has_any(node, verbs))
        check_options_apply(mission, node);
    else if (mission->reported[CKIT_ERROR] == errors) /* else the verb is probably misspelt */
        ckit_mission_error(mission, node,
                           "nothing happens in this entry; add tell, forget, ask, do, cancel, join "
                           "or leave");
    return true;
}

static void read_agents(ckit_mission *mission, entry *step, struct array *indices)
{
    static const char *const need_role[] = {"tell", "forget", "ask", "do", NULL};
    indices->count = 0;
    mission_read_agents(mission, ckit_config_require(mission, step->node, "agent"), indices);
    step->agents = ckit_mission_allocate(mission, indices->count, sizeof *step->agents);
    bool scripted = has_any(step->node, need_role);
    for (size_t i = 0; step->agents && i < indices->count; i++) {
        step->agents[step->agent_count++] = ((uint32_t *)indices->items)[i];
        mission_agent_at(mission, step->agents[i])->scripted |= scripted;
    }
}

static void read_join(ckit_mission *mission, const entry *step)
{
    const ckit_config *node = ckit_config_get(step->node, "join");
    const mission_agent *group = mission_read_agent(mission, node);
    for (size_t i = 0; group && i < step->agent_count; i++) {
        uint32_t index = group - mission_agent_at(mission, 0);
        if (index == step->agents[i])
            ckit_mission_error(mission, node, "%s cannot join itself; name a group", group->name);
        else
            mission_add_membership(mission,
                                   (mission_membership){step->agents[i], index, node, true});
    }
}

void mission_read_script(ckit_mission *mission, const ckit_config *node)
{
    if (!ckit_config_list(mission, node))
        return;
    struct array indices = {0};
    for (size_t i = 0; i < node->count; i++) {
        const ckit_config *item = &node->items[i];
        if (item->kind == CKIT_CONFIG_MAP && has_any(item, faults)) {
            mission_add_fault(mission, item);
            continue;
        }
        entry *step =
            check_keys(mission, item) ? mission_add(mission, &mission->script, sizeof *step) : NULL;
        if (!step)
            continue;
        *step = (entry){.mission = mission, .node = item, .faults_before = mission->faults.count};
        ckit_config_duration(mission, ckit_config_require(mission, item, "at"), &step->at);
        read_agents(mission, step, &indices);
        read_join(mission, step);
    }
    free(indices.items);
}

/* ---- Checking ---- */

static void check_ask(ckit_mission *mission, entry *step)
{
    const ckit_config *node = step->node, *condition = ckit_config_get(node, "ask");
    step->ask = condition ? ckit_mission_allocate(mission, 1, sizeof *step->ask) : NULL;
    if (!step->ask)
        return;
    mission_check_condition(mission, condition, NULL);
    ckit_config_bool(mission, ckit_config_get(node, "fresh"), &step->ask->fresh);
    ckit_config_bool(mission, ckit_config_get(node, "sources"), &step->ask->sources);
    ckit_config_duration(mission, ckit_config_get(node, "max_age"), &step->ask->max_age);
    mission_read_period(mission, ckit_config_get(node, "timeout"), &step->ask->timeout);
    const mission_agent *via = mission_read_agent(mission, ckit_config_get(node, "via"));
    step->ask->via = via ? via->name : NULL;
}

static void check_work(ckit_mission *mission, entry *step, uint32_t owner)
{
    if (!step->goal && ckit_config_get(step->node, "do"))
        step->goal = ckit_mission_allocate(mission, 1, sizeof *step->goal);
    if (step->goal)
        mission_check_goal(mission, step->node, owner, step->goal);
    const ckit_config *node = ckit_config_get(step->node, "cancel");
    const ckit_term *pattern = mission_read_named(mission, node, "task");
    if (pattern)
        mission_demand(mission, node, pattern, owner, DEMAND_PATTERN);
}

static void check_leave(ckit_mission *mission, const entry *step)
{
    const ckit_config *node = ckit_config_get(step->node, "leave");
    const mission_agent *group = mission_read_agent(mission, node);
    for (size_t i = 0; group && !mission->has_planner && i < step->agent_count; i++) {
        const mission_agent *agent = mission_agent_at(mission, step->agents[i]);
        if (mission_is_member(mission, agent, (size_t)(group - mission_agent_at(mission, 0))))
            continue;
        ckit_mission_error(mission, node, "%s is never a member of %s; name a group that it is in",
                           agent->name, group->name);
        return;
    }
}

static void check_entry(ckit_mission *mission, entry *step)
{
    ckit_config_changes(mission, step->node, NULL);
    check_ask(mission, step);
    check_leave(mission, step);
    const mission_definition *checked = NULL; /* one agent of a range stands for the rest */
    for (size_t i = 0; i < step->agent_count; i++) {
        const mission_definition *definition =
            mission_agent_at(mission, step->agents[i])->definition;
        if (definition != checked)
            check_work(mission, step, step->agents[i]);
        checked = definition;
    }
}

void mission_check_script(ckit_mission *mission)
{
    for (size_t i = 0; i < mission->script.count && !mission->out_of_memory; i++) {
        check_entry(mission, (entry *)mission->script.items + i);
        mission_drop_terms(mission);
    }
}

/* ---- Playing ---- */

static ckit_status play_on_role(const entry *step, ckit_role *role, const char *verb,
                                const ckit_config *value)
{
    ckit_mission *mission = step->mission;
    if (strcmp(verb, "do") == 0)
        return mission_start_goal(mission, role, step->goal);
    if (strcmp(verb, "ask") == 0) {
        const ckit_term *self = mission_self(mission->kit, ckit_role_name(role));
        return ckit_ask(role, mission_bound_term(mission, value, self), step->ask, NULL, NULL)
                   ? CKIT_OK
                   : ckit_last_error(mission->kit)->status;
    }
    const ckit_config *tell = ckit_config_get(step->node, "tell");
    if (tell && value != tell)
        return CKIT_OK; /* this `forget` is one step with the `tell` */
    return mission_update(mission, role, ckit_config_get(step->node, "forget"), tell, NULL, NULL);
}

static ckit_status play_verb(const entry *step, const mission_agent *agent, const char *verb,
                             const ckit_config *value)
{
    ckit *kit = step->mission->kit;
    ckit_agent *handle = ckit_agent_find(kit, agent->name);
    if (handle && !ckit_agent_is_here(handle))
        handle = NULL;
    if (handle && strcmp(verb, "join") == 0)
        return ckit_join(handle, value->text, NULL, NULL, NULL);
    if (handle && strcmp(verb, "leave") == 0)
        return ckit_leave(handle, value->text);
    if (handle && strcmp(verb, "cancel") == 0) {
        const ckit_term *self = mission_self(kit, agent->name);
        ckit_status status =
            ckit_cancel_task(handle, mission_bound_term(step->mission, value, self));
        return status == CKIT_NOT_FOUND ? CKIT_OK : status; /* it has ended by itself */
    }
    if (handle && agent->role)
        return play_on_role(step, agent->role, verb, value);
    ckit_mission_warning(step->mission, value, "%s is gone, so this does not happen", agent->name);
    return CKIT_OK;
}

static void play(ckit *kit, void *context)
{
    const entry *step = context;
    for (size_t a = 0; a < step->agent_count; a++) {
        const mission_agent *agent = mission_agent_at(step->mission, step->agents[a]);
        for (size_t i = 0; i < step->node->count && mission_is_on(step->mission, agent, NULL);
             i++) {
            const char *key = ckit_config_key(step->node, i)->text;
            const ckit_config *value = ckit_config_item(step->node, i);
            if (mission_is_listed(verbs, key) && play_verb(step, agent, key, value) != CKIT_OK)
                ckit_mission_warning(step->mission, value, "this did not happen: %s",
                                     ckit_last_error(kit)->message);
        }
    }
}

static ckit_status start_entry(ckit_mission *mission, entry *step)
{
    return ckit_after(mission->kit, step->at, NULL, play, step)
               ? CKIT_OK
               : mission_blame(mission, step->node, ckit_last_error(mission->kit)->status);
}

ckit_status mission_start_script(ckit_mission *mission)
{
    entry *steps = mission->script.items;
    ckit_status status = CKIT_OK;
    for (size_t i = 0, faults_started = 0;
         status == CKIT_OK && i + faults_started < mission->script.count + mission->faults.count;) {
        if (i < mission->script.count && steps[i].faults_before == faults_started)
            status = start_entry(mission, &steps[i++]);
        else
            status = mission_start_fault(mission, faults_started++);
    }
    return status;
}
