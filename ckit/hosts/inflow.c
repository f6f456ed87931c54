/* A message that lies within one packet is read in place. */
#include "hosts/inflow.h"

#include "base/error.h"
#include "hosts/outflow.h"
#include "wire/wire.h"

enum { MOST_EARLY_BYTES = 2 * MOST_WINDOW_BYTES };

struct segment {
    struct tree_node node;
    uint64_t offset;
    size_t size;
    char data[];
};

static int offset_order(const void *offset, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)offset, OWNER(node, struct segment, node)->offset);
}

static void drop_segment(struct store *store, struct inflow *flow, struct segment *segment)
{
    tree_remove(&flow->early, &segment->node);
    flow->early_bytes -= sizeof *segment + segment->size;
    store_give(store, segment, sizeof *segment + segment->size);
}

/* What there is no room for will be sent again. */
static void keep_early(struct store *store, struct inflow *flow, uint64_t offset, struct span data)
{
    struct segment *segment = TREE_FIND(&flow->early, &offset, offset_order, struct segment, node);
    size_t size = sizeof *segment + data.size;

    if ((segment && segment->size >= data.size) || flow->early_bytes + size > MOST_EARLY_BYTES)
        return;
    if (segment)
        drop_segment(store, flow, segment);
    segment = store_take(store, size);
    segment->offset = offset;
    segment->size = data.size;
    memcpy(segment->data, data.data, data.size);
    tree_insert(&flow->early, &segment->node, &offset, offset_order);
    flow->early_bytes += size;
}

/* Leaves in `bytes` what is not yet a whole message. */
static bool read_messages(struct span *bytes, const struct inflow_reader *reader)
{
    while (bytes->size >= WIRE_LENGTH_BYTES) {
        size_t length = wire_read_length(bytes->data);
        struct span rest = span_after(*bytes, WIRE_LENGTH_BYTES);

        if (length > WIRE_MAX_MESSAGE_BYTES)
            return error_set(reader->error, CKIT_LIMIT,
                             "it began a message of %zu bytes, and the limit is 64 MiB", length);
        if (length > rest.size)
            break;
        if (!reader->take(reader->context, (struct span){rest.data, length}, reader->error))
            return false;
        *bytes = span_after(rest, length);
    }
    return true;
}

static bool read_on(struct store *store, struct inflow *flow, uint64_t offset, struct span data,
                    const struct inflow_reader *reader)
{
    byte_array *partial = &flow->partial;

    if (offset + data.size <= flow->received)
        return true;
    data = span_after(data, flow->received - offset);
    flow->received += data.size;
    if (partial->count == 0) {
        bool read = read_messages(&data, reader);
        bytes_append(store, partial, data);
        return read;
    }
    bytes_append(store, partial, data);

    struct span all = {partial->items, partial->count};
    bool read = read_messages(&all, reader);
    bytes_drop_front(partial, partial->count - all.size);
    if (partial->count == 0)
        ARRAY_FREE(store, partial);
    return read;
}

bool inflow_receive(struct store *store, struct inflow *flow, uint64_t offset, struct span data,
                    const struct inflow_reader *reader)
{
    if (offset > flow->received) {
        keep_early(store, flow, offset, data);
        return true;
    }
    if (!read_on(store, flow, offset, data, reader))
        return false;
    TREE_EACH (segment, &flow->early, struct segment, node) {
        if (segment->offset > flow->received)
            break;
        if (!read_on(store, flow, segment->offset, (struct span){segment->data, segment->size},
                     reader))
            return false;
        drop_segment(store, flow, segment);
    }
    return true;
}

void inflow_free(struct store *store, struct inflow *flow)
{
    TREE_EACH (segment, &flow->early, struct segment, node)
        drop_segment(store, flow, segment);
    ARRAY_FREE(store, &flow->partial);
    *flow = (struct inflow){0};
}
