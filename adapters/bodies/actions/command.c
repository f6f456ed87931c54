/* A command that runs in a process group of its own, so that all of it can be stopped.
 *
 * A shell dies of SIGTERM at once, while its children may still be cleaning up, and kill(-group, 0)
 * cannot tell those from zombies. So the command inherits the writing end of a pipe, the lifeline,
 * and the group counts as gone when nobody holds that any more. */
#include "command.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { POLL_MILLISECONDS = 5 };

struct command {
    uv_process_t process;
    uv_timer_t poll; /* of the lifeline, from when the first process has gone */
    uv_file lifeline;
    int open_handles;
    bool stopping, reaped;
    uint64_t stop_limit_ns, deadline_ns;
    command_result result;
    command_ended_fn ended;
    void *context;
};

/* ---- Ending ---- */

static void on_closed(uv_handle_t *handle)
{
    command *closed = handle->data;
    if (--closed->open_handles == 0)
        free(closed);
}

static void dispose(command *running)
{
    close(running->lifeline);
    uv_close((uv_handle_t *)&running->process, on_closed);
    uv_close((uv_handle_t *)&running->poll, on_closed);
}

static void reap(command *running, int options)
{
    while (!running->reaped) {
        pid_t found = waitpid(running->process.pid, NULL, options);
        if (found == 0)
            return;
        running->reaped = found > 0 || errno != EINTR;
    }
}

static bool group_is_gone(const command *running)
{
    char discarded[256];
    return running->reaped && read(running->lifeline, discarded, sizeof discarded) == 0;
}

void command_stop(command *running)
{
    if (running->stopping)
        return;
    running->stopping = true;
    running->deadline_ns = uv_hrtime() + running->stop_limit_ns;
    kill(-running->process.pid, SIGTERM);
}

void command_await(command *running)
{
    for (reap(running, WNOHANG); !group_is_gone(running) && uv_hrtime() < running->deadline_ns;
         reap(running, WNOHANG))
        uv_sleep(POLL_MILLISECONDS);
}

void command_kill(command *running)
{
    kill(-running->process.pid, SIGKILL);
    reap(running, 0);
    dispose(running);
}

static void end_if_gone(uv_timer_t *poll)
{
    command *running = poll->data;
    if (running->stopping && !group_is_gone(running))
        return;
    command_kill(running); /* for whatever it left behind; its memory lasts until the loop turns */
    running->ended(&running->result, running->context);
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    command *running = process->data;
    command_result *result = &running->result;
    running->reaped = true;
    result->succeeded = status == 0 && signal_number == 0;
    snprintf(result->reason, sizeof result->reason, "the command %s %d",
             signal_number ? "was ended by signal" : "exited with status",
             signal_number ? signal_number : (int)status);
    uv_timer_start(&running->poll, end_if_gone, POLL_MILLISECONDS, POLL_MILLISECONDS);
    end_if_gone(&running->poll);
}

/* ---- Starting ---- */

static void refuse(command_result *failure, const command_spec *spec, int error)
{
    *failure = (command_result){.succeeded = false};
    /* A reason is UTF-8, so a long name is left out and not cut. */
    bool named = strlen(spec->arguments[0]) < sizeof failure->reason / 2;
    snprintf(failure->reason, sizeof failure->reason, "cannot run %s: %s",
             named ? spec->arguments[0] : "the command", uv_strerror(error));
}

static int spawn(uv_loop_t *loop, command *running, const command_spec *spec, uv_file lifeline)
{
    /* Its output goes to our standard error, since our standard output may be a trace. */
    uv_stdio_container_t files[] = {
        {.flags = UV_IGNORE},
        {.flags = UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        {.flags = UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        {.flags = UV_INHERIT_FD, .data.fd = lifeline},
    };
    uv_process_options_t options = {
        .file = spec->arguments[0],
        .args = spec->arguments,
        .cwd = spec->folder,
        .flags = UV_PROCESS_DETACHED,
        .stdio = files,
        .stdio_count = sizeof files / sizeof *files,
        .exit_cb = on_exited,
    };
    uv_timer_init(loop, &running->poll);
    int error = uv_spawn(loop, &running->process, &options);
    running->process.data = running->poll.data = running;
    running->open_handles = 2;
    return error;
}

command *command_start(uv_loop_t *loop, const command_spec *spec, command_ended_fn ended,
                       void *context, command_result *failure)
{
    uv_file ends[2];
    command *running = malloc(sizeof *running);
    int error = running ? uv_pipe(ends, UV_NONBLOCK_PIPE, 0) : UV_ENOMEM;
    if (error) {
        free(running);
        refuse(failure, spec, error);
        return NULL;
    }
    *running = (command){.lifeline = ends[0],
                         .stop_limit_ns = (uint64_t)spec->stop_limit,
                         .ended = ended,
                         .context = context};
    error = spawn(loop, running, spec, ends[1]);
    close(ends[1]);
    if (!error)
        return running;
    dispose(running);
    refuse(failure, spec, error);
    return NULL;
}

/* ---- Running to the end ----
 *
 * Ctrl-C does not reach another process group, and would leave the command behind. So the signals
 * that end a program are held back meanwhile: one that arrives stops the command, and is then
 * delivered as usual. */

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};
enum { ENDING_SIGNAL_COUNT = sizeof ending_signals / sizeof *ending_signals };

typedef struct blocking_run {
    uv_timer_t poll;
    command *running;
    command_result result;
} blocking_run;

static bool is_interrupted(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++) {
        struct sigaction action;
        if (sigismember(&pending, ending_signals[i]) == 1 &&
            sigaction(ending_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

static void on_run_ended(const command_result *result, void *context)
{
    blocking_run *run = context;
    run->result = *result;
    uv_close((uv_handle_t *)&run->poll, NULL);
}

static void stop_if_interrupted(uv_timer_t *poll)
{
    blocking_run *run = poll->data;
    if (!is_interrupted())
        return;
    command_stop(run->running);
    command_await(run->running);
    command_kill(run->running);
    on_run_ended(&(command_result){.reason = "the run was interrupted"}, run);
}

static void run_on(uv_loop_t *loop, const command_spec *spec, blocking_run *run)
{
    run->running = command_start(loop, spec, on_run_ended, run, &run->result);
    if (run->running) {
        uv_timer_init(loop, &run->poll);
        run->poll.data = run;
        uv_timer_start(&run->poll, stop_if_interrupted, POLL_MILLISECONDS, POLL_MILLISECONDS);
    }
    uv_run(loop, UV_RUN_DEFAULT);
}

command_result command_run(const command_spec *spec)
{
    blocking_run run = {0};
    uv_loop_t loop;
    int error = uv_loop_init(&loop);
    if (error) {
        refuse(&run.result, spec, error);
        return run.result;
    }
    sigset_t held, previous;
    sigemptyset(&held);
    for (size_t i = 0; i < ENDING_SIGNAL_COUNT; i++)
        sigaddset(&held, ending_signals[i]);
    pthread_sigmask(SIG_BLOCK, &held, &previous);
    run_on(&loop, spec, &run);
    uv_loop_close(&loop);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return run.result;
}
