/* Carries the protocol over a child's pipes: in the simulator by waiting for each call, and on a
 * loop by taking calls as they come. Whatever goes wrong ends this one role and nothing else. */
#include "program.h"

#include <ckit/protocol.h>
#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum {
    READ_BYTES = 16 << 10,
    MAX_UNREAD_BYTES = 16 << 20, /* of replies */
    /* What it started may keep its output open, so the program itself is looked at this often. */
    LOOK_MILLISECONDS = 100,
};
#define EXIT_PATIENCE CKIT_MILLISECONDS(500) /* from the end of its output to its exit status */

typedef struct planner {
    program *settings;
    ckit_session *session;
    ckit_protocol *protocol;
    child *child;
    int start_error;

    char *replies; /* those from `sent` to `length` have not fitted into the pipe yet */
    size_t sent, length, capacity;
    const char *calls; /* what is left of the last read */
    size_t calls_size;

    uv_poll_t readable, writable;
    int open_handles;
    char received[READ_BYTES];
} planner;

static bool is_open(const planner *self)
{
    return ckit_session_role(self->session) != NULL;
}

/* ---- Faults ---- */

static void on_log(ckit_severity severity, const char *text, void *context)
{
    const planner *self = context;
    const ckit_role *role = ckit_session_role(self->session);
    if (!role)
        return;
    const program *settings = self->settings;
    const char *agent = ckit_agent_name(ckit_role_agent(role));
    if (severity == CKIT_ERROR)
        ckit_mission_error(settings->mission, settings->node,
                           "%s goes on without its planner, whose work is lost: %s", agent, text);
    else
        ckit_mission_warning(settings->mission, settings->node, "%s: %s", agent, text);
}

static CKIT_PRINTF(2, 3) void fail(planner *self, const char *format, ...)
{
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    on_log(CKIT_ERROR, reason, self);
    ckit_session_close(self->session);
}

static void fail_to_start(planner *self)
{
    fail(self, "cannot run %s: %s", self->settings->arguments[0], strerror(self->start_error));
}

/* Nothing more will come from the program. A last line that lacks its newline still counts. */
static void hang_up(planner *self)
{
    char fault[128];
    ckit_protocol_read(self->protocol, &(const char *){"\n"}, &(size_t){1});
    if (!child_has_ended(self->child, EXIT_PATIENCE, fault, sizeof fault))
        fail(self, "it closed its output");
    else if (*fault)
        fail(self, "%s", fault);
    else
        ckit_session_close(self->session);
}

static void hang_up_if_ended(planner *self)
{
    char fault[128];
    struct pollfd output = {.fd = self->child->output, .events = POLLIN};
    if (child_has_ended(self->child, 0, fault, sizeof fault) && poll(&output, 1, 0) == 0)
        hang_up(self);
}

/* ---- The pipes ---- */

static void flush(planner *self);

static void on_writable(uv_poll_t *handle, int status, int events)
{
    (void)status, (void)events;
    flush(handle->data);
}

static void flush(planner *self)
{
    ssize_t written =
        write(self->child->input, self->replies + self->sent, self->length - self->sent);
    if (written > 0)
        self->sent += (size_t)written;
    if (self->sent == self->length)
        self->sent = self->length = 0;
    if (self->open_handles && self->length > 0)
        uv_poll_start(&self->writable, UV_WRITABLE, on_writable);
    else if (self->open_handles && uv_is_active((uv_handle_t *)&self->writable))
        uv_poll_stop(&self->writable);
}

static bool make_room(planner *self, size_t size)
{
    if (self->length + size <= self->capacity)
        return true;
    size_t unsent = self->length - self->sent, capacity = 2 * (unsent + size);
    char *larger = malloc(capacity);
    if (!larger)
        return false;
    if (unsent > 0)
        memcpy(larger, self->replies + self->sent, unsent);
    free(self->replies);
    self->replies = larger;
    self->capacity = capacity;
    self->length = unsent;
    self->sent = 0;
    return true;
}

static void on_reply(const char *line, size_t size, void *context)
{
    planner *self = context;
    if (self->length - self->sent > MAX_UNREAD_BYTES) {
        fail(self, "it has stopped reading, with %d MiB of replies unread", MAX_UNREAD_BYTES >> 20);
    } else if (!make_room(self, size)) {
        fail(self, "there is no memory for its replies");
    } else {
        memcpy(self->replies + self->length, line, size);
        self->length += size;
        flush(self);
    }
}

static void receive(planner *self)
{
    ssize_t size = read(self->child->output, self->received, sizeof self->received);
    self->calls = self->received;
    self->calls_size = size > 0 ? (size_t)size : 0;
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        hang_up(self);
}

static bool take_call(planner *self)
{
    return ckit_protocol_read(self->protocol, &self->calls, &self->calls_size);
}

/* ---- In the simulator ---- */

static void wait_for_pipes(planner *self)
{
    struct pollfd ends[] = {{.fd = self->child->output, .events = POLLIN},
                            {.fd = self->length > 0 ? self->child->input : -1, .events = POLLOUT}};
    if (poll(ends, 2, LOOK_MILLISECONDS) == 0)
        hang_up_if_ended(self);
    if (ends[1].revents)
        flush(self);
    if (ends[0].revents)
        receive(self);
}

static void on_turn(ckit_session *session, void *context)
{
    (void)session;
    planner *self = context;
    ckit_time limit = self->settings->think_limit, began = child_clock();
    if (!self->child)
        fail_to_start(self);
    while (is_open(self) && !take_call(self) && is_open(self)) {
        if (child_clock() - began < limit)
            wait_for_pipes(self);
        else
            fail(self,
                 "it made no call in %g s of real time, and the simulation waits for it. It must "
                 "flush each line, and wait with `sleep` or `next`; if it needs longer, raise "
                 "`think_limit`",
                 (double)limit / 1e9);
    }
}

/* ---- On a loop ---- */

static void on_readable(uv_poll_t *handle, int status, int events)
{
    (void)status, (void)events;
    planner *self = handle->data;
    receive(self);
    while (take_call(self))
        continue;
}

static void look(ckit *kit, void *context)
{
    planner *self = context;
    if (self->start_error)
        fail_to_start(self);
    else
        hang_up_if_ended(self);
    ckit_timer_options options = {.role = ckit_session_role(self->session), .background = true};
    if (options.role)
        ckit_after(kit, CKIT_MILLISECONDS(LOOK_MILLISECONDS), &options, look, self);
}

/* In real time a slow planner is not a dead one, but its agent's silence wants explaining. */
static void on_start_overdue(ckit *kit, void *context)
{
    (void)kit;
    planner *self = context;
    char text[256];
    snprintf(text, sizeof text,
             "its planner has not started in %g s, and the agent waits for it. It must flush each "
             "line, and starts at its first call other than `offer`, `tell` or `forget`",
             (double)self->settings->think_limit / 1e9);
    if (!ckit_session_has_started(self->session))
        on_log(CKIT_WARNING, text, self);
}

static int watch_pipe(planner *self, uv_loop_t *loop, uv_poll_t *handle, int end)
{
    int error = uv_poll_init(loop, handle, end);
    handle->data = self;
    self->open_handles += !error;
    return -error;
}

static ckit_status join_loop(planner *self, ckit *kit)
{
    uv_loop_t *loop = ckit_loop_of(kit);
    if (!self->start_error)
        self->start_error = watch_pipe(self, loop, &self->readable, self->child->output);
    if (!self->start_error)
        self->start_error = watch_pipe(self, loop, &self->writable, self->child->input);
    if (!self->start_error)
        uv_poll_start(&self->readable, UV_READABLE, on_readable);
    ckit_timer_options options = {.role = ckit_session_role(self->session)};
    if (!ckit_after(kit, 0, &options, look, self))
        return CKIT_NO_MEMORY;
    options.background = true;
    return ckit_after(kit, self->settings->think_limit, &options, on_start_overdue, self)
               ? CKIT_OK
               : CKIT_NO_MEMORY;
}

/* ---- Its life ---- */

static void on_closed(uv_handle_t *handle)
{
    planner *self = handle->data;
    if (--self->open_handles == 0)
        free(self);
}

static void on_destroy(void *context)
{
    planner *self = context;
    if (self->open_handles > 0)
        uv_close((uv_handle_t *)&self->readable, on_closed);
    if (self->open_handles > 1)
        uv_close((uv_handle_t *)&self->writable, on_closed);
    if (self->child)
        program_dismiss(self->settings, self->child);
    ckit_protocol_free(self->protocol);
    free(self->replies);
    if (self->open_handles == 0)
        free(self);
}

/* A program that cannot start is reported once the mission runs, so that the rest of it does. */
ckit_status planner_create(ckit_mission *mission, void *settings, ckit_part *part)
{
    static const ckit_session_table session_calls = {sizeof session_calls, on_turn, on_destroy};
    static const ckit_protocol_table protocol_calls = {sizeof protocol_calls, on_reply, on_log};
    planner *self = calloc(1, sizeof *self);
    if (!self)
        return CKIT_NO_MEMORY;
    self->settings = settings;
    self->session = ckit_session_plug(part, &session_calls, self);
    if (!self->session) {
        free(self);
        return CKIT_NO_MEMORY;
    }
    self->protocol = ckit_protocol_create(self->session, &protocol_calls, self);
    if (!self->protocol || ckit_protocol_extend_for(self->protocol, mission) != CKIT_OK)
        return CKIT_NO_MEMORY;
    self->start_error = program_start(settings, ckit_part_role(part), &self->child);
    ckit *kit = ckit_mission_kit(mission);
    return ckit_loop_of(kit) ? join_loop(self, kit) : CKIT_OK;
}
