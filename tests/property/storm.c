/* The course of a run: storms of random changes, each followed by a calm in which all must settle.
 */
#include "scenario.h"

#define STORMS 3
#define SETTLING_TIME CKIT_SECONDS(600)

static struct player *some_player(struct scenario *scenario, bool leading)
{
    size_t agent = below(scenario, leading ? 1 + scenario->agent_count / 4 : scenario->agent_count);
    struct player *player = scenario->players[agent][chance(scenario, 15)];

    return can_act(player) ? player : NULL;
}

void change_something(struct scenario *scenario)
{
    static const struct change {
        void (*make)(struct player *player);
        enum feature needs;
        unsigned percent, leading_percent;
    } changes[] = {
        {change_facts, KNOWLEDGE, 100, 0},
        {change_facts, KNOWLEDGE, 100, 0},
        {watch_something, KNOWLEDGE, 60, 60},
        {ask_something, KNOWLEDGE, 40, 60},
        {want_something, WORK, 100, 70},
        {want_something, WORK, 100, 70},
        {cancel_something, ALWAYS, 100, 70},
        {change_team, WORK | TEAMS | OFFER_CHANGES, 10, 100},
        {change_offer, WORK | OFFER_CHANGES, 40, 0},
        {change_membership, JOINS, 40, 0},
        {replace_role, DEATHS, 25, 0},
        {replace_agent, DEATHS, 12, 0},
        {send_something, LETTERS, 40, 0},
    };
    const struct change *change;
    struct player *player;

    do
        change = &ONE_OF(scenario, changes);
    while (!has(scenario, change->needs) || !chance(scenario, change->percent));
    player = some_player(scenario, chance(scenario, change->leading_percent));
    if (player)
        change->make(player);
}

static void storm(struct scenario *scenario)
{
    scenario->stormy = !scenario->failure[0];
    if (has(scenario, FALLIBLE))
        begin_noise(scenario);
    for (unsigned left = 1 + below(scenario, 30); left > 0 && scenario->stormy; left--) {
        change_something(scenario);
        if (has(scenario, FALLIBLE) && chance(scenario, 25))
            change_network(scenario);
        if (has(scenario, FALLIBLE) && chance(scenario, 12)) /* long enough for a lease to end */
            run_for(scenario, CKIT_MILLISECONDS(below(scenario, 12000)));
        if (chance(scenario, 70))
            run_for(scenario, some_time(scenario));
    }
    scenario->stormy = false;
    if (has(scenario, FALLIBLE))
        mend_network(scenario);
}

static void never_ends(ckit *kit, void *scenario)
{
    (void)kit;
    fail(scenario, "the simulation does not run out of things to do");
}

static void run_out(struct scenario *scenario)
{
    ckit *kit = scenario->kit;
    ckit_id alarm = ckit_after(kit, SETTLING_TIME, &(ckit_timer_options){.background = true},
                               never_ends, scenario);

    if (!scenario->failure[0])
        require(scenario, ckit_run(kit, CKIT_FOREVER) == CKIT_OK, "running");
    ckit_cancel(kit, alarm);
}

static void calm(struct scenario *scenario)
{
    uint64_t work_events;

    run_out(scenario);
    if (has(scenario, COALITIONS)) /* a goal that found too few asks again, in the background */
        run_for(scenario, CKIT_SECONDS(40));
    run_out(scenario);
    work_events = scenario->tally.work_events;
    if (!scenario->failure[0])
        require(scenario, ckit_sim_check_calm(scenario->kit) == CKIT_OK, "once calm");
    check_shares(scenario);
    check_letters(scenario);
    run_for(scenario, has(scenario, FALLIBLE) ? SETTLING_TIME / 50 : SETTLING_TIME);
    if (scenario->tally.work_events != work_events)
        fail(scenario, "placements change after the simulation has run out of things to do");
}

/* Asks often enough for the kit to answer from a hook, and changes facts between the asks. */
static void poll_something(struct scenario *scenario)
{
    struct player *asker = some_player(scenario, true);
    const ckit_term *condition = ckit_keep(some_condition(scenario));

    for (unsigned left = 1 + below(scenario, 8); asker && left > 0; left--) {
        struct player *teller = some_player(scenario, false);

        if (teller && !has(scenario, WORK)) {
            change_facts(teller);
            run_for(scenario, CKIT_SECONDS(1));
        }
        ask_and_compare(asker, condition);
        run_for(scenario, CKIT_SECONDS(2));
    }
    ckit_release(scenario->kit, condition);
}

static void wind_down(struct scenario *scenario)
{
    cancel_everything(scenario);
    calm(scenario);
    check_requests_are_over(scenario);
    if (scenario->tally.running)
        fail(scenario, "an action still runs after all was cancelled");
}

static void take_down(struct scenario *scenario)
{
    size_t first = below(scenario, scenario->agent_count);

    for (size_t i = 0; i < scenario->agent_count; i++) {
        destroy_agent(scenario, (first + i) % scenario->agent_count);
        if (chance(scenario, 30))
            run_for(scenario, some_time(scenario));
    }
    calm(scenario);
}

static void do_nothing(ckit *kit, void *context)
{
    (void)kit;
    (void)context;
}

/* Takes a turn first, which frees the temporary terms; and waits for idle hosts to part. */
static size_t bytes_in_use(struct scenario *scenario)
{
    ckit_after(scenario->kit, has(scenario, FALLIBLE) ? SETTLING_TIME / 2 : 0, NULL, do_nothing,
               NULL);
    run_out(scenario);
    return ckit_memory_used(scenario->kit);
}

void play(struct scenario *scenario)
{
    size_t bytes_before = bytes_in_use(scenario);
    build_organisation(scenario);
    for (int i = 0; i < STORMS; i++) {
        storm(scenario);
        calm(scenario);
        if (has(scenario, KNOWLEDGE))
            poll_something(scenario);
    }
    if (chance(scenario, 50))
        wind_down(scenario);
    else
        storm(scenario);
    take_down(scenario);
    if (bytes_in_use(scenario) != bytes_before)
        fail(scenario, "%zu bytes are in use with no agents left, and %zu were before the first",
             ckit_memory_used(scenario->kit), bytes_before);
}
