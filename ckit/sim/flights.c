/* Messages that arrive at the same time share a flight, so the queue has few entries. */
#include "sim/flights.h"

struct flight {
    struct tree_node node;
    ckit_time arrival;
    struct message_queue messages;
};

static int arrival_order(const void *time, const struct tree_node *node)
{
    return COMPARE(*(const ckit_time *)time, OWNER(node, struct flight, node)->arrival);
}

static struct flight *flight_at(struct store *store, struct flights *flights, ckit_time arrival)
{
    struct flight *flight = flights->latest;

    if (!flight || flight->arrival != arrival)
        flight = TREE_FIND(&flights->by_arrival, &arrival, arrival_order, struct flight, node);
    if (!flight) {
        flight = NEW(store, struct flight);
        flight->arrival = arrival;
        tree_insert(&flights->by_arrival, &flight->node, &arrival, arrival_order);
    }
    return flights->latest = flight;
}

void flights_add(struct context *context, struct flights *flights, ckit_time delay,
                 struct message *message)
{
    ckit_time arrival = time_after(context->now, delay);

    if (arrival == CKIT_FOREVER) {
        message_destroy(&context->store, message);
        return;
    }
    if (arrival < flights->earliest)
        arrival = flights->earliest;
    message->transit = arrival - context->now;
    queue_push(&flight_at(&context->store, flights, arrival)->messages, message);
}

void flights_keep_order(struct flights *flights)
{
    const struct flight *last = OWNER(tree_last(&flights->by_arrival), struct flight, node);

    if (last)
        flights->earliest = last->arrival;
}

ckit_time flights_next(const struct flights *flights)
{
    const struct flight *first = TREE_FIRST(&flights->by_arrival, struct flight, node);
    return first ? first->arrival : CKIT_FOREVER;
}

void flights_land(struct context *context, struct flights *flights, struct message_queue *arrived)
{
    TREE_EACH (flight, &flights->by_arrival, struct flight, node) {
        if (flight->arrival > context->now)
            return;
        queue_join(arrived, &flight->messages);
        tree_remove(&flights->by_arrival, &flight->node);
        DELETE(&context->store, flight);
        flights->latest = NULL;
    }
}
