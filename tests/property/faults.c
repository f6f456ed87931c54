/* Random loss, repeats, reordering, partitions, crashes and pauses. */
#include "scenario.h"

#include <string.h>

static void expect_ok(struct scenario *scenario, ckit_status status)
{
    require(scenario, status == CKIT_OK, "change the network");
}

/* Each agent's own, and then the one that some share. */
static const char *host_name(size_t index)
{
    return index < MAX_AGENTS ? agent_name(index) : "base";
}

static unsigned agents_on(const struct scenario *scenario, const char *host)
{
    unsigned agents = 0;

    for (size_t i = 0; i < scenario->agent_count; i++)
        agents |= (unsigned)(strcmp(scenario->hosts[i], host) == 0) << i;
    return agents;
}

bool can_act(const struct player *player)
{
    return player && player->role && !(player->scenario->paused & 1U << player->agent);
}

/* ---- Links ---- */

static void heal_all(struct scenario *scenario)
{
    for (size_t a = 0; a <= MAX_AGENTS; a++)
        for (size_t b = 0; b <= MAX_AGENTS; b++)
            if (a != b)
                expect_ok(scenario, ckit_sim_heal(scenario->kit, host_name(a), host_name(b)));
}

void begin_noise(struct scenario *scenario)
{
    static const unsigned jitters_ms[] = {2, 10, 60};
    ckit_link_quality quality = {.loss = chance(scenario, 85) ? 0.2 : 0.5,
                                 .repeat = 0.1,
                                 .jitter = CKIT_MILLISECONDS(ONE_OF(scenario, jitters_ms)),
                                 .bandwidth = chance(scenario, 15) ? 5000 : 0};

    if (has(scenario, NOISE))
        expect_ok(scenario, ckit_sim_set_quality(scenario->kit, NULL, NULL, &quality));
}

/* Parts some of the hosts from the rest, in one direction or in both. */
static void partition(struct scenario *scenario)
{
    unsigned side = 1U << below(scenario, scenario->agent_count), ways = 1 + below(scenario, 3);

    if (chance(scenario, 40))
        side |= below(scenario, 1U << scenario->agent_count);
    for (size_t a = 0; a < scenario->agent_count; a++)
        for (size_t b = 0; b < scenario->agent_count; b++) {
            const char *from = scenario->hosts[a], *to = scenario->hosts[b];
            bool inside = side & agents_on(scenario, from);

            if (inside != (bool)(side & agents_on(scenario, to)) && ways & (inside ? 1 : 2))
                expect_ok(scenario, ckit_sim_cut(scenario->kit, from, to));
        }
}

/* ---- Hosts ---- */

static void note_down(struct scenario *scenario, unsigned agents)
{
    for (size_t i = 0; i < scenario->agent_count; i++)
        if (agents & 1U << i)
            forget_agent(scenario, i);
    scenario->down |= agents;
    scenario->paused &= ~agents;
}

struct restart {
    struct scenario *scenario;
    unsigned agents;
};

static void set_up(ckit *kit, void *context)
{
    const struct restart *restart = context;
    struct scenario *scenario = restart->scenario;

    for (size_t i = 0; i < scenario->agent_count; i++)
        if (restart->agents & 1U << i)
            create_agent(scenario, i);
    for (size_t i = 0; i < scenario->agent_count; i++)
        for (size_t j = 0; j < i; j++) {
            ckit_agent *member = ckit_agent_find(kit, agent_name(i));
            ckit_agent *group = ckit_agent_find(kit, agent_name(j));

            if (member && group && scenario->first_groups[i] & 1U << j)
                expect_ok(scenario, ckit_add_member(group, member));
        }
    for (size_t i = 0; has(scenario, TEAMS | WORK) && i <= scenario->agent_count / 3; i++)
        if (restart->agents & 1U << i)
            change_team(scenario->players[i][0]);
}

static void restart(struct scenario *scenario, const char *host)
{
    struct restart restart = {scenario, agents_on(scenario, host)};

    note_down(scenario, restart.agents);
    expect_ok(scenario, ckit_sim_restart(scenario->kit, host, set_up, &restart));
    scenario->down &= ~restart.agents;
}

static void set_paused(struct scenario *scenario, const char *host, bool paused)
{
    unsigned agents = agents_on(scenario, host);

    expect_ok(scenario, (paused ? ckit_sim_pause : ckit_sim_resume)(scenario->kit, host));
    scenario->paused = paused ? scenario->paused | agents : scenario->paused & ~agents;
}

void change_network(struct scenario *scenario)
{
    size_t agent = below(scenario, chance(scenario, 40) ? 1 + scenario->agent_count / 3
                                                        : scenario->agent_count);
    const char *host = scenario->hosts[agent];
    unsigned choice = below(scenario, 10);

    if (scenario->down & 1U << agent || (choice == 0 && has(scenario, CRASHES))) {
        restart(scenario, host);
    } else if (scenario->paused & 1U << agent && choice > 1) {
        set_paused(scenario, host, false);
    } else if (choice <= 2 && has(scenario, CRASHES)) {
        note_down(scenario, agents_on(scenario, host));
        expect_ok(scenario, ckit_sim_crash(scenario->kit, host));
    } else if (choice <= 4 && has(scenario, PAUSES)) {
        set_paused(scenario, host, true);
    } else if (choice <= 7 && has(scenario, CUTS)) {
        partition(scenario);
    } else {
        heal_all(scenario);
    }
}

void mend_network(struct scenario *scenario)
{
    heal_all(scenario);
    expect_ok(scenario, ckit_sim_set_quality(scenario->kit, NULL, NULL, NULL));
    for (size_t i = 0; i < scenario->agent_count; i++)
        if (scenario->down & 1U << i)
            restart(scenario, scenario->hosts[i]);
        else
            set_paused(scenario, scenario->hosts[i], false);
}
