/* Random agents, roles, offers, team rules and memberships, and changes to them. */
#include "scenario.h"

const char *agent_name(size_t index)
{
    static const char *const names[MAX_AGENTS] = {"A", "B", "C", "D", "E", "F",
                                                  "G", "H", "I", "J", "K", "L"};

    return names[index];
}

static const ckit_term *some_offer(struct scenario *scenario)
{
    static const char *const shapes[] = {"", "", "", "", "(_)", "(?x)", "(1)"};
    const char *name = some_task_name(scenario);

    return term(scenario, "%s%s", name, ONE_OF(scenario, shapes));
}

static void offer_something(struct player *player)
{
    struct scenario *scenario = player->scenario;
    ckit_offer_options options = {.stop_limit = CKIT_SECONDS(1)};

    options.pricing = has(scenario, PRICES) ? below(scenario, 3) : CKIT_PRICE_NONE;
    options.price = options.pricing == CKIT_PRICE_FIXED ? below(scenario, 4) : 0;
    options.together = has(scenario, TOGETHER) && chance(scenario, 50);
    require(scenario, ckit_offer(player->role, some_offer(scenario), &options) == CKIT_OK, "offer");
}

static void create_role(struct scenario *scenario, size_t agent, size_t index, unsigned offers)
{
    static const char *const names[ROLES_PER_AGENT] = {"r0", "r1", "r2"};
    struct player *player = scenario_allocate(scenario, sizeof *player);
    ckit_role_options options = {.name = names[index], .table = &role_table, .context = player};

    options.slots = chance(scenario, 20) ? 2 : 1;
    *player = (struct player){.scenario = scenario, .agent = agent};
    player->role = ckit_role_create(scenario->agents[agent], &options);
    require(scenario, player->role, "create a role");
    scenario->players[agent][index] = player;
    while (player->role && has(scenario, WORK) && offers-- > 0)
        offer_something(player);
}

void create_agent(struct scenario *scenario, size_t index)
{
    ckit_agent_options options = {.host = chance(scenario, 20) ? "base" : NULL};
    bool leads = index < scenario->agent_count / 3;

    if (has(scenario, FALLIBLE) && scenario->hosts[index])
        options.host = scenario->hosts[index];
    scenario->hosts[index] = options.host ? options.host : agent_name(index);
    scenario->agents[index] = ckit_agent_create(scenario->kit, agent_name(index), &options);
    require(scenario, scenario->agents[index], "create an agent");
    create_role(scenario, index, 0, leads ? 0 : 2 + below(scenario, 5));
    if (chance(scenario, 25))
        create_role(scenario, index, 1, 1 + below(scenario, 3));
}

void forget_agent(struct scenario *scenario, size_t index)
{
    for (size_t i = 0; i < ROLES_PER_AGENT; i++)
        if (scenario->players[index][i])
            scenario->players[index][i]->role = NULL;
    scenario->agents[index] = NULL;
}

void destroy_agent(struct scenario *scenario, size_t index)
{
    forget_agent(scenario, index);
    ckit_agent_destroy(ckit_agent_find(scenario->kit, agent_name(index)));
}

/* Groups come early in the order, so that some have several members. */
static size_t some_group_before(struct scenario *scenario, size_t index)
{
    return below(scenario, chance(scenario, 75) ? 1 + index / 3 : index);
}

static void add_to_some_group(struct scenario *scenario, size_t index)
{
    size_t group = some_group_before(scenario, index);
    ckit_status status = ckit_add_member(scenario->agents[group], scenario->agents[index]);

    scenario->first_groups[index] |= 1U << group;
    require(scenario, status == CKIT_OK || status == CKIT_EXISTS, "add a member");
}

void change_team(struct player *player)
{
    static const ckit_team sizes[] = {{1, 1}, {2, 2},        {1, 2},
                                      {2, 3}, {1, CKIT_ALL}, {1, CKIT_ALL},
                                      {3, 3}, {2, CKIT_ALL}, {CKIT_ALL, CKIT_ALL}};
    struct scenario *scenario = player->scenario;
    const char *task = some_task_name(scenario);
    ckit_status status =
        ckit_set_team(scenario->agents[player->agent], task, ONE_OF(scenario, sizes));

    require(scenario, status == CKIT_OK, "set a team");
}

void build_organisation(struct scenario *scenario)
{
    static const unsigned delays_ms[] = {0, 1, 1, 5, 40};
    ckit_time latency = CKIT_MILLISECONDS(ONE_OF(scenario, delays_ms));
    ckit_time spread = CKIT_MILLISECONDS(ONE_OF(scenario, delays_ms));

    require(scenario, ckit_sim_set_latency(scenario->kit, latency, spread) == CKIT_OK, "latency");
    scenario->agent_count = 2 + below(scenario, MAX_AGENTS - 1);
    for (size_t i = 0; i < scenario->agent_count; i++) {
        create_agent(scenario, i);
        if (i > 0)
            add_to_some_group(scenario, i);
        if (i > 1 && has(scenario, SHARED_MEMBERS) && chance(scenario, 40))
            add_to_some_group(scenario, i);
    }
    for (size_t i = 0; has(scenario, TEAMS | WORK) && i <= scenario->agent_count / 3; i++)
        for (unsigned rules = below(scenario, 5); rules > 0; rules--)
            change_team(scenario->players[i][0]);
}

static void join(struct scenario *scenario, size_t member, size_t group)
{
    ckit_status status = ckit_join(scenario->agents[member], agent_name(group), NULL, NULL, NULL);

    require(scenario,
            status == CKIT_OK || status == CKIT_EXISTS || status == CKIT_CYCLE ||
                status == CKIT_NOT_FOUND,
            "join");
}

/* Any agent may ask to join any other, so some joins would close a cycle, and some race. */
void change_membership(struct player *player)
{
    struct scenario *scenario = player->scenario;
    unsigned leaving_percent = has(scenario, SHARED_MEMBERS) ? 40 : 100;

    for (size_t i = 0; i < scenario->agent_count; i++)
        if (chance(scenario, leaving_percent))
            ckit_leave(scenario->agents[player->agent], agent_name(i));
    if (chance(scenario, 85))
        join(scenario, player->agent, some_group_before(scenario, scenario->agent_count));
}

void change_offer(struct player *player)
{
    if (chance(player->scenario, 40))
        offer_something(player);
    else
        for (int i = 0; i < 3; i++)
            ckit_withdraw(player->role, some_offer(player->scenario));
}

void replace_role(struct player *player)
{
    struct scenario *scenario = player->scenario;
    size_t index = below(scenario, ROLES_PER_AGENT);
    struct player *old = scenario->players[player->agent][index];
    ckit_role *role = old ? old->role : NULL;

    if (role) {
        old->role = NULL;
        ckit_role_destroy(role);
    }
    if (chance(scenario, 70))
        create_role(scenario, player->agent, index, below(scenario, 5));
}

/* The successor takes the name at once, while the old agent is still winding up. */
void replace_agent(struct player *player)
{
    struct scenario *scenario = player->scenario;
    size_t index = player->agent;

    destroy_agent(scenario, index);
    if (chance(scenario, 30))
        return;
    create_agent(scenario, index);
    if (index > 0)
        join(scenario, index, some_group_before(scenario, index));
}
