/* A task's price is the time that the vehicle needs to get to it. */
#include "vehicle.h"

#include <math.h>
#include <stdlib.h>

/* When a whole fleet prices one pursuit, one look at the team's beliefs serves them all. */
#define OLDEST_BELIEF CKIT_MILLISECONDS(250)

/* A pursuit's price, while the team is asked where the target was seen. */
struct pending_price {
    struct pending_price *next;
    ckit_id ask, instruction;
};

static void on_belief(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct vehicle *vehicle = context;
    struct pending_price **link = &vehicle->pending_prices;
    ckit_vertex seen_at = CKIT_NO_VERTEX;

    while ((*link)->ask != answer->id)
        link = &(*link)->next;

    struct pending_price *pending = *link;

    if (answer->count > 0)
        seen_at = fleet_vertex(vehicle->fleet->map, answer->solutions[0].facts[0].value);
    fleet_catch_up(vehicle->fleet);
    ckit_quote(role, pending->instruction,
               seen_at == CKIT_NO_VERTEX ? NAN
                                         : ckit_mover_time_to_vertex_s(vehicle->mover, seen_at));
    *link = pending->next;
    free(pending);
}

static bool ask_belief(struct vehicle *vehicle, const ckit_instruction *instruction, size_t target)
{
    ckit_ask_options options = {.via = vehicle_via(vehicle, instruction->origin),
                                .max_age = OLDEST_BELIEF};
    struct pending_price *pending = malloc(sizeof *pending);
    ckit_id ask = pending ? ckit_ask(vehicle->role, vehicle_target_key(vehicle, "seen", target),
                                     &options, on_belief, vehicle)
                          : 0;

    if (!ask) {
        free(pending);
        return false;
    }
    *pending = (struct pending_price){vehicle->pending_prices, ask, instruction->id};
    vehicle->pending_prices = pending;
    return true;
}

void vehicle_price(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    struct vehicle *vehicle = context;
    struct task task = vehicle_read_task(vehicle->fleet, instruction->task);
    double price_s = NAN;

    fleet_catch_up(vehicle->fleet);
    if (task.object != NO_OBJECT) {
        if (task.kind == TASK_GOTO)
            price_s = ckit_mover_time_to_vertex_s(vehicle->mover, (ckit_vertex)task.object);
        else if (task.kind == TASK_PATROL)
            price_s = ckit_mover_time_to_area_s(vehicle->mover, task.object);
        else if (ask_belief(vehicle, instruction, task.object))
            return;
    }
    ckit_quote(role, instruction->id, price_s);
}

void vehicle_drop_prices(struct vehicle *vehicle)
{
    while (vehicle->pending_prices) {
        struct pending_price *pending = vehicle->pending_prices;

        vehicle->pending_prices = pending->next;
        free(pending);
    }
}
