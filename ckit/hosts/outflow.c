/* Messages are encoded only as the window makes room for them. */
#include "hosts/outflow.h"

#include "wire/wire.h"

static uint64_t window_end(const struct outflow *flow)
{
    return flow->acknowledged + LEAST_WINDOW_BYTES + flow->growth;
}

bool outflow_has_room(const struct outflow *flow)
{
    return outflow_end(flow) < window_end(flow);
}

size_t outflow_write(struct store *store, struct outflow *flow, const struct message *message)
{
    uint32_t before = flow->bytes.count;

    wire_write_message(store, &flow->bytes, message);
    return flow->bytes.count - before;
}

void outflow_keep(struct store *store, struct outflow *flow, struct parcel *parcel)
{
    enum message_kind kind = parcel->message->kind;

    parcel->end = outflow_end(flow);
    if (kind == MESSAGE_REPORT || kind == MESSAGE_LETTER)
        list_add(&flow->kept, &parcel->node);
    else
        message_destroy(store, parcel_open(store, parcel));
}

struct span outflow_take(struct outflow *flow, size_t room)
{
    uint64_t end = outflow_has_room(flow) ? outflow_end(flow) : window_end(flow);

    if (flow->sent >= end)
        return (struct span){0};

    struct span span = {flow->bytes.items + (flow->sent - flow->base),
                        end - flow->sent < room ? end - flow->sent : room};
    flow->sent += span.size;
    return span;
}

/* A window that is not being filled has not been tested, so it does not grow. */
static void adapt_window(struct outflow *flow, size_t gained, bool crowded)
{
    const size_t most = MOST_WINDOW_BYTES - LEAST_WINDOW_BYTES;

    if (crowded)
        flow->growth -= gained / 2 < flow->growth ? gained / 2 : flow->growth;
    else if (outflow_end(flow) - flow->acknowledged > (LEAST_WINDOW_BYTES + flow->growth) / 2)
        flow->growth = flow->growth + gained < most ? flow->growth + gained : most;
}

bool outflow_acknowledge(struct store *store, struct outflow *flow, uint64_t offset, bool crowded)
{
    if (offset <= flow->acknowledged || offset > outflow_end(flow))
        return false;
    adapt_window(flow, offset - flow->acknowledged, crowded);
    flow->acknowledged = offset;
    if (flow->sent < offset)
        flow->sent = offset;
    LIST_EACH (parcel, &flow->kept, struct parcel, node) {
        if (parcel->end > offset)
            break;
        list_remove(&flow->kept, &parcel->node);
        message_destroy(store, parcel_open(store, parcel));
    }
    if (offset - flow->base > flow->bytes.count / 2) {
        bytes_drop_front(&flow->bytes, offset - flow->base);
        flow->base = offset;
    }
    return true;
}

void outflow_rewind(struct outflow *flow)
{
    flow->sent = flow->acknowledged;
    flow->growth /= 2;
}

void outflow_trim(struct store *store, struct outflow *flow)
{
    if (flow->bytes.count == 0)
        ARRAY_FREE(store, &flow->bytes);
}
