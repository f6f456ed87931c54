/* The simulator: a driver whose clock jumps to the next thing that happens. */
#include "sim/sim.h"

#include "check/checker.h"
#include "turn/turn.h"

#define DEFAULT_LATENCY CKIT_MILLISECONDS(1)
#define ROUND_CHARGE CKIT_MILLISECONDS(0.1)
enum { FREE_ROUNDS = 100, FREE_TURNS = 10000 }; /* at one instant: of callbacks, and of any kind */

static void crossed(ckit *kit, const ckit_term *from, const ckit_term *to,
                    const struct message *message, size_t bytes)
{
    struct route route;

    network_route(&sim_of(kit)->network, from, to, &route);
    for (uint32_t i = 1; i < route.count; i++)
        EMIT_FROM(&kit->context, NULL, CKIT_EVENT_CROSSING, .host = term_text(route.stops[i - 1]),
                  .peer_host = term_text(route.stops[i]),
                  .name = message_name(message ? message->kind : MESSAGE_HEARTBEAT),
                  .term = message && message_is_letter(message) ? message->letter.content : NULL,
                  .number = (int64_t)bytes, .flags = i > 1 ? CKIT_FLAG_RELAYED : 0);
}

static size_t encoded_size(ckit *kit, const struct message *message)
{
    kit->hosts.packet.count = 0;
    wire_write_message(kit_store(kit), &kit->hosts.packet, message);
    return kit->hosts.packet.count;
}

static ckit_time distance(ckit *kit, const ckit_term *from, const ckit_term *to)
{
    return network_distance(&sim_of(kit)->network, from, to);
}

static void transmit(struct context *context, const ckit_term *from, const ckit_term *to,
                     struct message *message)
{
    ckit *kit = context->kit;

    if (from == to) {
        queue_push(&kit->arrived, message);
        return;
    }
    if (is_observed(context, CKIT_EVENT_CROSSING))
        crossed(kit, from, to, message, encoded_size(kit, message));
    flights_add(context, &sim_of(kit)->flights, distance(kit, from, to), message);
}

static void send_packet(ckit *kit, const ckit_term *from, const ckit_term *to, struct span packet)
{
    radio_send(&sim_of(kit)->radio, from, to, packet);
}

/* Moves the clock to the next turn. Returns false if the run is over. */
static bool advance(struct sim *sim, ckit_time until)
{
    struct context *context = &sim->kit.context;
    ckit_time arrival = flights_next(&sim->flights), next = context->now;

    if (!kit_has_work(&sim->kit)) {
        if (until == CKIT_FOREVER && arrival == CKIT_FOREVER && context->pressing_deadlines == 0)
            return false;
        next = time_earlier(arrival, deadline_next(context));
    }
    if (next > context->now)
        sim->rounds = sim->turns = 0;
    else if (++sim->turns > FREE_TURNS || sim->rounds > FREE_ROUNDS)
        next = time_after(context->now, ROUND_CHARGE);
    if (until > context->now)
        context->now = time_earlier(next, until);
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

static const char *first_fault(const struct sim *sim)
{
    if (!sim->checker)
        return NULL;
    return sim->radio.refusal.status ? sim->radio.refusal.message : checker_fault(sim->checker);
}

static ckit_status run(ckit *kit, ckit_time until)
{
    struct sim *sim = sim_of(kit);
    ckit_status status;

    while ((status = broken_rule(kit, first_fault(sim))) == CKIT_OK && !kit->stopped &&
           advance(sim, until)) {
        flights_land(&kit->context, &sim->flights, &kit->arrived);
        sim->rounds += kit_turn(kit, 1);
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

static void parted(ckit *kit, const ckit_term *here, const ckit_term *there)
{
    network_tidy_way(&sim_of(kit)->network, here, there);
}

static const struct driver driver = {.transmit = transmit,
                                     .send = send_packet,
                                     .run = run,
                                     .destroy = destroy,
                                     .merge_declared = merge_declared,
                                     .crossed = crossed,
                                     .parted = parted,
                                     .distance = distance};

ckit *ckit_sim_create(const ckit_sim_options *given)
{
    ckit_sim_options options = given ? *given : (ckit_sim_options){0};
    ckit *kit = kit_create(sizeof(struct sim), &options.kit, &driver);

    if (!kit)
        return NULL;

    struct sim *sim = sim_of(kit);
    sim->network = (struct network){
        .context = &kit->context, .seed = options.seed, .latency = DEFAULT_LATENCY};
    sim->radio.network = &sim->network;
    sim->after_turn = options.after_turn;
    sim->context = options.context;
    if (!options.check)
        return kit;
    sim->checker = checker_create(kit);
    if (sim->checker && ckit_observe(kit, ~CKIT_EVENT_BIT(CKIT_EVENT_CROSSING), checker_observe,
                                     sim->checker) == CKIT_OK)
        return kit;
    ckit_destroy(kit);
    return NULL;
}

bool require_sim(ckit *kit)
{
    return kit->driver == &driver || FAIL(kit, CKIT_INVALID, "the kit is not a simulator");
}

bool require_fallible_sim(ckit *kit)
{
    return require_sim(kit) &&
           (kit->context.lease ||
            FAIL(kit, CKIT_INVALID,
                 "the simulator was made without a `lease`, so nothing can fail"));
}

static bool check_calm(ckit *kit)
{
    if (!require_sim(kit))
        return false;

    struct checker *checker = sim_of(kit)->checker;
    if (!checker)
        return FAIL(kit, CKIT_INVALID, "the simulator was made without `check`");
    if (sim_of(kit)->cuts > 0 || kit->hosts.paused > 0)
        return FAIL(kit, CKIT_INVALID, "it is not calm while a link is cut or a host is paused");

    const char *fault = checker_fault(checker) ? checker_fault(checker) : checker_calm(checker);
    return broken_rule(kit, fault) == CKIT_OK;
}

ckit_status ckit_sim_check_calm(ckit *kit)
{
    RETURN_STATUS(kit, check_calm(kit));
}
