/* The kind of planner `listen`. The mission's role keeps the door, and each planner that comes
 * through it is a role of its own, so that one can go and another come. */
#include "plumbing/array.h"
#include "plumbing/text.h"

#include <ckit/private/stream.h>
#include <ckit/protocol.h>
#include <ckit/remote.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define DEFAULT_THINK_LIMIT CKIT_SECONDS(60)
enum { MAX_UNREAD_BYTES = 16 << 20 };

struct settings {
    ckit_mission *mission;
    const ckit_config *node;
    const char *url;
    ckit_time think_limit;
};

struct door {
    const struct settings *settings;
    ckit_role *role;
    ckit_listener *listener;
    struct caller *planner; /* the one that was admitted, while it is connected */
    bool simulated, shut;
    /* A simulator has no loop. This one runs only while the simulator waits for the planner. */
    uv_loop_t loop;
    uv_timer_t patience;
};

/* One connection. It is freed once it has neither a stream nor a session. */
struct caller {
    struct door *door; /* while it has a stream */
    ckit_stream *stream;
    ckit_session *session;
    ckit_protocol *protocol;
    struct array
        calls; /* in the simulator, what has been read; from `taken` on it is yet to be made */
    size_t taken;
};

static const char *agent_of(const struct door *door)
{
    const ckit_agent *agent = ckit_role_agent(door->role);
    return agent ? ckit_agent_name(agent) : "";
}

static void warn(const char *text, void *context)
{
    const struct door *door = context;
    ckit_mission_warning(door->settings->mission, door->settings->node, "%s: %s", agent_of(door),
                         text);
}

static void report_loss(const struct door *door, const char *reason)
{
    ckit_mission_error(door->settings->mission, door->settings->node,
                       "%s goes on without its planner, whose work is lost: %s", agent_of(door),
                       reason);
}

/* ---- A connection ---- */

static void leave_door(struct caller *caller)
{
    if (caller->door && caller->door->planner == caller)
        caller->door->planner = NULL;
    caller->door = NULL;
    caller->stream = NULL;
}

static void dismiss(struct caller *caller, const char *fault)
{
    ckit_stream_close(caller->stream, fault);
    leave_door(caller);
    if (caller->session)
        ckit_session_close(caller->session);
    else
        free(caller);
}

static void give_up(struct caller *caller, const char *reason)
{
    if (caller->door)
        report_loss(caller->door, reason);
    dismiss(caller, NULL);
}

static void on_reply(const char *line, size_t size, void *context)
{
    struct caller *caller = context;
    if (caller->stream && ckit_stream_write(caller->stream, line, size) == CKIT_LIMIT)
        give_up(caller, "it has stopped reading its replies");
}

static void on_log(ckit_severity severity, const char *text, void *context)
{
    const struct caller *caller = context;
    if (caller->door && severity == CKIT_ERROR)
        report_loss(caller->door, text);
    else if (caller->door)
        warn(text, caller->door);
}

static void on_session_destroyed(void *context)
{
    struct caller *caller = context;
    ckit_stream_close(caller->stream, NULL);
    leave_door(caller);
    ckit_protocol_free(caller->protocol);
    free(caller->calls.items);
    free(caller);
}

/* ---- In the simulator ---- */

/* The loop may be about to block, as it runs its timers first. */
static void on_patience_spent(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

static void begin_waiting(struct door *door)
{
    uv_update_time(&door->loop);
    uv_timer_start(&door->patience, on_patience_spent,
                   (uint64_t)(door->settings->think_limit / CKIT_MILLISECONDS(1)), 0);
}

/* False once `think_limit` has passed. */
static bool wait_a_little(struct door *door)
{
    if (!uv_is_active((uv_handle_t *)&door->patience))
        return false;
    uv_run(&door->loop, UV_RUN_ONCE);
    return true;
}

static void hold_calls(struct caller *caller, const char *bytes, size_t size)
{
    if (array_add_bytes(&caller->calls, bytes, size))
        ckit_stream_pause(caller->stream, true);
    else
        give_up(caller, "there is no memory for its calls");
}

static bool make_held_call(struct caller *caller)
{
    const char *bytes = (char *)caller->calls.items + caller->taken;
    size_t size = caller->calls.count - caller->taken;
    bool made = ckit_protocol_read(caller->protocol, &bytes, &size);
    caller->calls.count = size ? caller->calls.count : 0;
    caller->taken = caller->calls.count - size;
    return made;
}

static void on_turn(ckit_session *session, void *context)
{
    struct caller *caller = context;
    if (caller->door)
        begin_waiting(caller->door);
    while (ckit_session_role(session) && !make_held_call(caller)) {
        if (!caller->stream) {
            ckit_session_close(session);
            return;
        }
        ckit_stream_pause(caller->stream, false);
        if (!wait_a_little(caller->door))
            give_up(caller,
                    "it made no call within `think_limit`, and the simulation waits for it");
    }
}

static void on_start(ckit_role *role, void *context)
{
    (void)role;
    struct door *door = context;
    if (!door->simulated)
        return;
    ckit_mission_warning(door->settings->mission, door->settings->node,
                         "the simulation waits for the planner of %s to connect to %s",
                         agent_of(door), ckit_listener_url(door->listener));
    begin_waiting(door);
    while (!door->shut && wait_a_little(door))
        continue;
    if (!door->shut)
        report_loss(door, "it did not connect within `think_limit`");
    door->shut = true;
}

/* ---- The door ---- */

/* The role of a planner that has just gone has given up its name already. */
static bool seat(struct caller *caller)
{
    static const ckit_session_table session_calls = {sizeof session_calls, on_turn,
                                                     on_session_destroyed};
    static const ckit_protocol_table protocol_calls = {sizeof protocol_calls, on_reply, on_log};
    const struct door *door = caller->door;
    ckit_agent *agent = ckit_role_agent(door->role);
    char *name = agent ? format_text("%s.remote", ckit_role_name(door->role)) : NULL;

    if (!name)
        return false;
    caller->session = ckit_session_create(agent, name, &session_calls, caller);
    free(name);
    if (caller->session)
        caller->protocol = ckit_protocol_create(caller->session, &protocol_calls, caller);
    return caller->protocol &&
           ckit_protocol_extend_for(caller->protocol, door->settings->mission) == CKIT_OK;
}

/* A pipe may carry chatter between calls. A socket may not begin with any, or a web page could have
 * a browser post calls to loopback. */
static bool admit(struct caller *caller, char first)
{
    static const char taken[] = "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32000,"
                                "\"message\":\"the agent has its planner already\"}}\n";
    struct door *door = caller->door;

    if (first != '{') {
        dismiss(caller, "it did not begin with a call");
    } else if (door->planner || door->shut) {
        ckit_stream_write(caller->stream, taken, strlen(taken));
        dismiss(caller, "the agent has its planner already");
    } else if (!seat(caller)) {
        dismiss(caller, "no role could be made for it");
    } else {
        ckit_stream_admit(caller->stream);
        door->planner = caller;
        door->shut = door->simulated;
        return true;
    }
    return false;
}

static void *on_open(ckit_stream *stream, void *door)
{
    struct caller *caller = calloc(1, sizeof *caller);
    if (caller)
        *caller = (struct caller){.door = door, .stream = stream};
    else
        ckit_stream_close(stream, "out of memory");
    return caller;
}

static void on_receive(ckit_stream *stream, const void *received, size_t size, void *context)
{
    (void)stream;
    struct caller *caller = context;
    const char *bytes = received;
    if (!caller->session && !admit(caller, *bytes))
        return;
    if (caller->door->simulated)
        hold_calls(caller, bytes, size);
    else
        while (ckit_protocol_read(caller->protocol, &bytes, &size))
            continue;
}

/* In the simulator, the calls that it made before it hung up still count. */
static void on_closed(ckit_stream *stream, const char *fault, void *context)
{
    (void)stream, (void)fault;
    struct caller *caller = context;
    leave_door(caller);
    if (caller->calls.count == 0)
        dismiss(caller, NULL);
}

static void on_destroy(void *context)
{
    struct door *door = context;
    ckit_listener_close(door->listener);
    if (door->simulated) {
        uv_close((uv_handle_t *)&door->patience, NULL);
        uv_run(&door->loop, UV_RUN_DEFAULT);
        uv_loop_close(&door->loop);
    }
    free(door);
}

static ckit_status open_door(struct door *door, uv_loop_t *loop)
{
    static const ckit_stream_table calls = {
        .size = sizeof calls, .open = on_open, .receive = on_receive, .closed = on_closed};
    const struct settings *settings = door->settings;
    ckit_guard guard = ckit_mission_network_options(settings->mission).guard;
    ckit_error error;

    guard.max_queued_bytes = MAX_UNREAD_BYTES;
    guard.log = warn;
    guard.log_context = door;
    door->listener = ckit_listen(loop, settings->url, &guard, &calls, door, &error);
    if (door->listener)
        return CKIT_OK;
    ckit_mission_error(settings->mission, settings->node, "%s", error.message);
    return error.status;
}

static ckit_status create(ckit_mission *mission, void *settings, ckit_part *part)
{
    static const ckit_role_table calls = {
        .size = sizeof calls, .start = on_start, .destroy = on_destroy};
    uv_loop_t *loop = ckit_loop_of(ckit_mission_kit(mission));
    struct door *door = malloc(sizeof *door);

    if (!door)
        return CKIT_NO_MEMORY;
    *door = (struct door){.settings = settings, .role = ckit_part_role(part)};
    ckit_part_plug(part, &calls, door);
    if (loop)
        return open_door(door, loop);

    int error = uv_loop_init(&door->loop);
    if (error) {
        ckit_mission_error(mission, door->settings->node, "cannot listen: %s", uv_strerror(error));
        return CKIT_SYSTEM;
    }
    door->simulated = true;
    uv_timer_init(&door->loop, &door->patience);
    return open_door(door, &door->loop);
}

static void *check(ckit_mission *mission, const ckit_config *planner)
{
    static const char *const keys[] = {"listen", "offers", "think_limit", NULL};
    const ckit_config *node = ckit_config_get(planner, "listen");
    const ckit_config *limit = ckit_config_get(planner, "think_limit");
    struct settings *settings = ckit_mission_allocate(mission, 1, sizeof *settings);

    if (!settings)
        return NULL;
    ckit_config_map(mission, planner, keys);
    ckit_mission_declare_list(mission, ckit_config_get(planner, "offers"));
    *settings =
        (struct settings){mission, node, ckit_config_url(mission, node), DEFAULT_THINK_LIMIT};
    if (ckit_config_duration(mission, limit, &settings->think_limit) && settings->think_limit == 0)
        ckit_mission_error(mission, limit, "a limit must be more than 0");
    return settings->url ? settings : NULL;
}

const ckit_adapter *ckit_listen_adapter(void)
{
    static const ckit_adapter adapter = {.size = sizeof adapter,
                                         .key = "listen",
                                         .level = CKIT_KEY_OF_PLANNER,
                                         .check = check,
                                         .create = create};
    return &adapter;
}
