/* The real-time driver. An idle handle takes turns while there is work, and a timer waits for the
 * next deadline. A timer of 0 ms would do for both, but it would keep libuv from polling. */
#include <uv.h>

#include "turn.h"

enum {
    NANOSECONDS_PER_MILLISECOND = 1000000,
    TURNS_PER_POLL = 64, /* a chain of local messages need not pay for a system call at each hop */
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

    for (int turns = 0; turns < TURNS_PER_POLL && !is_dead(kit) && !must_return(loop); turns++) {
        kit_turn(kit);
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

static const struct driver driver = {
    .transmit = transmit, .run = run, .destroy = destroy, .clock = read_clock, .rouse = rouse};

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

ckit *ckit_loop_create(const ckit_loop_options *given)
{
    ckit_loop_options options = given ? *given : (ckit_loop_options){0};
    ckit *kit = kit_create(sizeof(struct loop), &options.kit, &driver);

    if (!kit)
        return NULL;

    struct loop *loop = loop_of(kit);
    loop->began_ns = uv_hrtime();
    loop->until = CKIT_FOREVER;
    loop->uv = options.loop;
    if (!loop->uv && uv_loop_init(&loop->own) == 0)
        loop->uv = &loop->own;
    if (loop->uv && open_handles(loop))
        return kit;
    ckit_destroy(kit);
    return NULL;
}

struct uv_loop_s *ckit_loop_of(const ckit *kit)
{
    return kit->driver == &driver ? loop_of(kit)->uv : NULL;
}
