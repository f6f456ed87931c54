/* The real-time driver. An idle handle takes turns while there is work, and a timer waits for the
 * next deadline. A timer of 0 ms would do for both, but it would keep libuv from polling. */
#include <time.h>
#include <uv.h>

#include "require.h"
#include "turn/turn.h"

enum {
    NANOSECONDS_PER_MILLISECOND = 1000000,
    /* A chain of local messages need not pay for the clock, or a system call, at each hop. */
    TURNS_PER_READING = 8,
    READINGS_PER_POLL = 32,
};

/* Apart from the kit, since on the user's loop they close after it has gone. */
struct handles {
    uv_idle_t idle;
    uv_timer_t timer;
    int open;
    ckit_allocator memory;
};

struct loop {
    ckit kit;
    uv_loop_t *uv, own;
    struct handles *handles;
    uint64_t began_ns;
    ckit_time until; /* of the ckit_run() in progress */
    ckit_transport transport;
    void *transport_context;
};

static struct loop *loop_of(const ckit *kit)
{
    return OWNER(kit, struct loop, kit);
}

static ckit_time read_clock(const ckit *kit)
{
    return (ckit_time)(uv_hrtime() - loop_of(kit)->began_ns);
}

static void transmit(struct context *context, const ckit_term *from, const ckit_term *to,
                     struct message *message)
{
    (void)from;
    (void)to;
    queue_push(&context->kit->arrived, message);
}

static void send_packet(ckit *kit, const ckit_term *from, const ckit_term *to, struct span packet)
{
    const struct loop *loop = loop_of(kit);

    (void)from;
    if (loop->transport.send)
        loop->transport.send(term_text(to), packet.data, packet.size, loop->transport_context);
}

static void drop_transport(struct loop *loop)
{
    void (*destroy)(void *) = loop->transport.destroy;

    loop->transport = (ckit_transport){0};
    if (destroy)
        destroy(loop->transport_context);
}

static void on_idle(uv_idle_t *idle);

static void rouse(ckit *kit)
{
    if (loop_of(kit)->handles)
        uv_idle_start(&loop_of(kit)->handles->idle, on_idle);
}

static void on_timer(uv_timer_t *timer)
{
    rouse(timer->data);
}

static void wait_for_deadline(struct loop *loop)
{
    const struct context *context = &loop->kit.context;
    uv_timer_t *timer = &loop->handles->timer;
    ckit_time next = deadline_next(context) < loop->until ? deadline_next(context) : loop->until;

    if (next == CKIT_FOREVER) {
        uv_timer_stop(timer);
        return;
    }
    uv_update_time(loop->uv);

    ckit_time delay = next - read_clock(&loop->kit);
    uv_timer_start(timer, on_timer,
                   delay > 0 ? (uint64_t)delay / NANOSECONDS_PER_MILLISECOND + 1 : 0, 0);
    if (context->pressing_deadlines > 0 || loop->until != CKIT_FOREVER)
        uv_ref((uv_handle_t *)timer);
    else
        uv_unref((uv_handle_t *)timer);
}

static bool is_dead(ckit *kit)
{
    return kit->doomed || kit_store(kit)->exhausted;
}

static bool must_return(struct loop *loop)
{
    ckit *kit = &loop->kit;

    return kit->running && (kit->stopped || is_dead(kit) || kit->context.now >= loop->until);
}

static void on_idle(uv_idle_t *idle)
{
    ckit *kit = idle->data;
    struct loop *loop = loop_of(kit);

    for (int i = 0; i < READINGS_PER_POLL && !is_dead(kit) && !must_return(loop); i++) {
        kit_turn(kit, TURNS_PER_READING);
        if (!kit_has_work(kit))
            break;
    }
    if (kit->doomed && !kit->running) {
        kit_free(kit);
        return;
    }
    if (must_return(loop))
        uv_stop(loop->uv);
    if (is_dead(kit) || !kit_has_work(kit))
        uv_idle_stop(idle);
    if (is_dead(kit))
        uv_timer_stop(&loop->handles->timer);
    else
        wait_for_deadline(loop);
}

static ckit_status run(ckit *kit, ckit_time until)
{
    struct loop *loop = loop_of(kit);

    loop->until = until;
    rouse(kit);
    uv_run(loop->uv, UV_RUN_DEFAULT);
    loop->until = CKIT_FOREVER;
    kit->stopped = false;
    if (!is_dead(kit))
        wait_for_deadline(loop);
    return CKIT_OK;
}

static void on_closed(uv_handle_t *handle)
{
    struct handles *handles = handle->data;

    if (--handles->open == 0)
        handles->memory.release(handles, handles->memory.context);
}

static void close_leftover(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void destroy(ckit *kit)
{
    struct loop *loop = loop_of(kit);
    struct handles *handles = loop->handles;

    drop_transport(loop);
    loop->handles = NULL;
    if (handles) {
        handles->idle.data = handles->timer.data = handles;
        uv_close((uv_handle_t *)&handles->idle, on_closed);
        uv_close((uv_handle_t *)&handles->timer, on_closed);
    }
    if (loop->uv == &loop->own) {
        uv_walk(loop->uv, close_leftover, NULL);
        uv_run(loop->uv, UV_RUN_DEFAULT);
        uv_loop_close(loop->uv);
    }
}

static const struct driver driver = {.transmit = transmit,
                                     .send = send_packet,
                                     .run = run,
                                     .destroy = destroy,
                                     .clock = read_clock,
                                     .rouse = rouse};

static bool open_handles(struct loop *loop)
{
    const struct store *store = kit_store(&loop->kit);
    struct handles *handles = store->allocate(sizeof *handles, store->context);

    if (!handles)
        return false;
    handles->memory = (ckit_allocator){store->allocate, store->release, store->context};
    handles->open = 2;
    uv_idle_init(loop->uv, &handles->idle);
    uv_timer_init(loop->uv, &handles->timer);
    handles->idle.data = handles->timer.data = &loop->kit;
    loop->handles = handles;
    return true;
}

/* Ids must differ between hosts and between starts, so each kit counts from a random place. They
 * stay below 2^53, which JSON readers can hold. */
static bool become_host(ckit *kit, const char *name)
{
    const ckit_term *host = require_name(kit, name, "a host's name");
    uint64_t starts[2];
    struct timespec wall;

    if (!host || host->count > CKIT_MAX_HOST_NAME ||
        uv_random(NULL, NULL, starts, sizeof starts, 0, NULL) != 0 ||
        !timespec_get(&wall, TIME_UTC))
        return FAIL(kit, CKIT_INVALID, "the host cannot start");
    kit->context.last_id = starts[0] >> 12;
    kit->context.last_serial = starts[1] >> 12;
    kit->context.epoch = wall.tv_sec * CKIT_SECONDS(1) + wall.tv_nsec - read_clock(kit);
    kit->hosts.home = station_of(kit, host)->name;
    return true;
}

static ckit_status become_host_guarded(ckit *kit, const char *name)
{
    RETURN_STATUS(kit, become_host(kit, name));
}

ckit *ckit_loop_create(const ckit_loop_options *given)
{
    ckit_loop_options options = given ? *given : (ckit_loop_options){0};

    if (!options.host)
        options.kit.lease = 0;
    else if (options.kit.lease == 0)
        options.kit.lease = CKIT_DEFAULT_LEASE;

    ckit *kit = kit_create(sizeof(struct loop), &options.kit, &driver);

    if (!kit)
        return NULL;

    struct loop *loop = loop_of(kit);
    loop->began_ns = uv_hrtime();
    loop->until = CKIT_FOREVER;
    loop->uv = options.loop;
    if (!loop->uv && uv_loop_init(&loop->own) == 0)
        loop->uv = &loop->own;
    if (loop->uv && open_handles(loop) &&
        (!options.host || become_host_guarded(kit, options.host) == CKIT_OK))
        return kit;
    ckit_destroy(kit);
    return NULL;
}

struct uv_loop_s *ckit_loop_of(const ckit *kit)
{
    return kit->driver == &driver ? loop_of(kit)->uv : NULL;
}

/* ---- The transport ---- */

static bool require_host(ckit *kit)
{
    return (kit->driver == &driver && kit->hosts.home) ||
           FAIL(kit, CKIT_INVALID, "the kit is not a loop with a `host`");
}

static bool set_transport(ckit *kit, const ckit_transport *given, void *context)
{
    ckit_transport transport = {0};

    if (given)
        memcpy(&transport, given, given->size < sizeof transport ? given->size : sizeof transport);
    if (!require_host(kit))
        return false;
    if (!transport.send)
        return FAIL(kit, CKIT_INVALID, "a transport needs its `size` and a `send` function");
    if (transport.packet_limit &&
        (transport.packet_limit < CKIT_MIN_PACKET || transport.packet_limit > CKIT_MAX_PACKET))
        return FAIL(kit, CKIT_INVALID, "a transport's `packet_limit` must be from %d to %d",
                    CKIT_MIN_PACKET, CKIT_MAX_PACKET);
    drop_transport(loop_of(kit));
    loop_of(kit)->transport = transport;
    loop_of(kit)->transport_context = context;
    kit->hosts.packet_limit = transport.packet_limit;
    return true;
}

ckit_status ckit_set_transport(ckit *kit, const ckit_transport *transport, void *context)
{
    RETURN_STATUS(kit, set_transport(kit, transport, context));
}

static bool deliver(ckit *kit, const void *bytes, size_t size, const char **from)
{
    struct span packet = {bytes, size};
    const ckit_term *sender = NULL;

    if (!require_host(kit))
        return false;
    if (packet.size > CKIT_MAX_PACKET)
        return FAIL(kit, CKIT_LIMIT, "its packet has %zu bytes, and the limit is %d", packet.size,
                    CKIT_MAX_PACKET);

    bool sound = station_receive(station_of(kit, kit->hosts.home), packet, &sender, &kit->error);
    if (from)
        *from = term_text(sender);
    return sound;
}

ckit_status ckit_deliver(ckit *kit, const void *packet, size_t size, const char **from)
{
    if (from)
        *from = NULL;
    RETURN_STATUS(kit, deliver(kit, packet, size, from));
}
