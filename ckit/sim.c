/* The simulator: a driver whose clock jumps to the next thing that happens. */
#include "check/checker.h"
#include "network.h"
#include "require.h"
#include "turn.h"

#define DEFAULT_LATENCY CKIT_MILLISECONDS(1)
#define ROUND_CHARGE CKIT_MILLISECONDS(0.1)
enum { FREE_ROUNDS = 100, FREE_TURNS = 10000 }; /* at one instant: of callbacks, and of any kind */

struct sim {
    ckit kit;
    struct network network;
    struct checker *checker;
    ckit_timer_fn after_turn;
    void *context;
    uint64_t rounds, turns; /* since the clock last moved by itself */
};

static struct sim *sim_of(ckit *kit)
{
    return OWNER(kit, struct sim, kit);
}

static void transmit(struct context *context, const ckit_term *from, const ckit_term *to,
                     struct message *message)
{
    if (from == to)
        queue_push(&context->kit->arrived, message);
    else
        network_send(&sim_of(context->kit)->network, from, to, message);
}

static ckit_time earlier(ckit_time a, ckit_time b)
{
    return a < b ? a : b;
}

/* Moves the clock to the next turn. Returns false if the run is over. */
static bool advance(struct sim *sim, ckit_time until)
{
    struct context *context = &sim->kit.context;
    ckit_time arrival = network_next(&sim->network), next = context->now;

    if (!kit_has_work(&sim->kit)) {
        if (until == CKIT_FOREVER && arrival == CKIT_FOREVER && context->pressing_deadlines == 0)
            return false;
        next = earlier(arrival, deadline_next(context));
    }
    if (next > context->now)
        sim->rounds = sim->turns = 0;
    else if (++sim->turns > FREE_TURNS || sim->rounds > FREE_ROUNDS)
        next = time_after(context->now, ROUND_CHARGE);
    if (until > context->now)
        context->now = earlier(next, until);
    return next <= until;
}

static ckit_status broken_rule(ckit *kit, const char *fault)
{
    if (kit_store(kit)->exhausted) /* the checkers make terms too */
        return CKIT_NO_MEMORY;
    if (fault)
        FAIL(kit, CKIT_BROKEN_RULE, "%s", fault);
    return fault ? CKIT_BROKEN_RULE : CKIT_OK;
}

static ckit_status run(ckit *kit, ckit_time until)
{
    struct sim *sim = sim_of(kit);
    ckit_status status;

    while ((status = broken_rule(kit, sim->checker ? checker_fault(sim->checker) : NULL)) ==
               CKIT_OK &&
           !kit->stopped && advance(sim, until)) {
        network_land(&sim->network, &kit->arrived);
        sim->rounds += kit_turn(kit);
        if (sim->after_turn)
            sim->after_turn(kit, sim->context);
    }
    return status;
}

static void destroy(ckit *kit)
{
    checker_destroy(sim_of(kit)->checker);
}

static void merge_declared(ckit *kit, const ckit_term *name, ckit_merge_fn fn, void *context)
{
    if (sim_of(kit)->checker)
        checker_set_custom_merge(sim_of(kit)->checker, name, fn, context);
}

static const struct driver driver = {
    .transmit = transmit, .run = run, .destroy = destroy, .merge_declared = merge_declared};

ckit *ckit_sim_create(const ckit_sim_options *given)
{
    ckit_sim_options options = given ? *given : (ckit_sim_options){0};
    ckit *kit = kit_create(sizeof(struct sim), &options.kit, &driver);

    if (!kit)
        return NULL;

    struct sim *sim = sim_of(kit);
    sim->network = (struct network){
        .context = &kit->context, .seed = options.seed, .latency = DEFAULT_LATENCY};
    sim->after_turn = options.after_turn;
    sim->context = options.context;
    if (!options.check)
        return kit;
    sim->checker = checker_create(kit);
    if (sim->checker &&
        ckit_observe(kit, CKIT_EVERY_EVENT, checker_observe, sim->checker) == CKIT_OK)
        return kit;
    ckit_destroy(kit);
    return NULL;
}

static bool require_sim(ckit *kit)
{
    return kit->driver == &driver || FAIL(kit, CKIT_INVALID, "the kit is not a simulator");
}

static bool set_latency(ckit *kit, ckit_time latency, ckit_time spread)
{
    if (!require_sim(kit) || !require_duration(kit, latency, "a latency") ||
        !require_duration(kit, spread, "a spread"))
        return false;
    network_set_latency(&sim_of(kit)->network, latency, spread);
    return true;
}

ckit_status ckit_sim_set_latency(ckit *kit, ckit_time latency, ckit_time spread)
{
    RETURN_STATUS(kit, set_latency(kit, latency, spread));
}

static bool set_link(ckit *kit, const char *a, const char *b, ckit_time latency)
{
    if (!require_sim(kit) || !require_duration(kit, latency, "a latency"))
        return false;

    const ckit_term *first = require_name(kit, a, "a host's name");
    const ckit_term *second = first ? require_name(kit, b, "a host's name") : NULL;
    if (second)
        network_set_link(&sim_of(kit)->network, first, second, latency);
    return second != NULL;
}

ckit_status ckit_sim_set_link(ckit *kit, const char *a, const char *b, ckit_time latency)
{
    RETURN_STATUS(kit, set_link(kit, a, b, latency));
}

static bool check_calm(ckit *kit)
{
    if (!require_sim(kit))
        return false;

    struct checker *checker = sim_of(kit)->checker;
    if (!checker)
        return FAIL(kit, CKIT_INVALID, "the simulator was made without `check`");

    const char *fault = checker_fault(checker) ? checker_fault(checker) : checker_calm(checker);
    return broken_rule(kit, fault) == CKIT_OK;
}

ckit_status ckit_sim_check_calm(ckit *kit)
{
    RETURN_STATUS(kit, check_calm(kit));
}
