/* Reads the mission's organisation, and sets its individuals to work without it. */
#include "teams/team.h"

struct node *team_find(const struct team *team, const char *name)
{
    struct node *node;

    HASH_FIND_STR(team->by_name, name, node);
    return node;
}

struct order *team_order(const struct team *team, int64_t number)
{
    struct order *order;

    LL_SEARCH_SCALAR(team->orders, order, number, number);
    return order;
}

void each_individual(struct node *node, void (*visit)(struct node *, const void *),
                     const void *context)
{
    if (!node->members)
        visit(node, context);
    for (struct node *member = node->members; member; member = member->next)
        each_individual(member, visit, context);
}

/* ---- Before the mission starts ---- */

/* With a NULL host, the first. */
static struct node *individual_on(struct node *node, const char *host)
{
    struct node *found = !node->members && (!host || strcmp(node->host, host) == 0) ? node : NULL;

    for (struct node *member = node->members; member && !found; member = member->next)
        found = individual_on(member, host);
    return found;
}

static bool read_agents(struct team *team)
{
    const ckit_mission *mission = team->stage->mission;

    team->node_count = ckit_mission_agent_count(mission);
    team->nodes = stage_take(team->stage, team->node_count, sizeof *team->nodes);
    for (size_t i = 0; team->nodes && i < team->node_count; i++) {
        struct node *node = &team->nodes[i];
        const char *name = ckit_mission_agent_name(mission, i);
        const char *host = ckit_mission_agent_host(mission, i);

        *node = (struct node){.team = team, .name = name, .host = host ? host : name};
        HASH_ADD_KEYPTR(hh, team->by_name, name, strlen(name), node);
        if (!node->hh.tbl)
            stage_no_memory(team->stage);
    }
    return team->stage->failure == CKIT_OK;
}

static void read_members(struct team *team)
{
    ckit_membership link;
    size_t count = 0;

    while (ckit_mission_membership(team->stage->mission, count, &link))
        count++;
    while (count > 0 && ckit_mission_membership(team->stage->mission, --count, &link)) {
        struct node *member = &team->nodes[link.member];

        if (member->group || link.later) {
            team->obstacle =
                link.later ? "a member that joins later" : "a member of several groups";
            return;
        }
        member->group = &team->nodes[link.group];
        LL_PREPEND(member->group->members, member);
    }
}

static void note_ability(const ckit_event *event, void *context)
{
    struct team *team = context;
    struct node *node = team->running ? NULL : team_find(team, event->agent);
    struct ability *ability = node ? NEW(team->stage, struct ability) : NULL;

    if (ability) {
        *ability = (struct ability){
            .next = node->abilities, .pattern = ckit_keep(event->term), .team = event->team};
        if (event->role)
            ability->role = ckit_keep(ckit_string(kit_of(node), event->role));
        node->abilities = ability;
    }
}

static void note_offer(const ckit_event *event, void *context)
{
    if (!is_team_role(event->role))
        note_ability(event, context);
}

void team_prepare(struct team *team)
{
    ckit *kit = team->stage->kit;

    if (!read_agents(team))
        return;
    read_members(team);
    obstacles_seek(team);
    if (team->obstacle)
        return;
    for (struct node *node = team->nodes; node < team->nodes + team->node_count; node++) {
        node->steward = individual_on(node, node->host);
        if (!node->steward)
            node->steward = individual_on(node, NULL);
    }
    stage_check(team->stage,
                ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_TEAM), note_ability, team) == CKIT_OK &&
                    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_OFFER), note_offer, team) ==
                        CKIT_OK);
}

const char *team_host(struct team *team, size_t index)
{
    return team->nodes[index].steward->host;
}

/* ---- Goals ---- */

ckit_status team_take_goal(struct team *team, ckit_role *role, const ckit_term *task,
                           const ckit_goal_options *options)
{
    struct node *node = team_find(team, ckit_agent_name(ckit_role_agent(role)));
    struct order *order = NEW(team->stage, struct order), *last = team->last_order;

    if (!order)
        return CKIT_NO_MEMORY;
    *order = (struct order){.group = node,
                            .number = last ? last->number + 1 : 0,
                            .task = ckit_keep(task),
                            .options = *options};
    ckit_keep(options->when);
    ckit_keep(options->until);
    team->last_order = *(last ? &last->next : &team->orders) = order;
    if (team->running)
        steward_open(order);
    return team->stage->failure;
}

void team_start(struct team *team)
{
    const ckit_status *failure = &team->stage->failure;

    for (size_t i = 0; *failure == CKIT_OK && i < team->node_count; i++)
        if (!team->nodes[i].members)
            peer_start(&team->nodes[i]);
    for (struct order *order = team->orders; *failure == CKIT_OK && order; order = order->next)
        steward_open(order);
    team->running = true;
}

void team_free(struct team *team)
{
    HASH_CLEAR(hh, team->by_name);
    HASH_CLEAR(hh, team->circles);
}
