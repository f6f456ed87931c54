/* The program runs in a session of its own, beside a guardian: a shell that reads a pipe, the
 * lifeline, and stops the program's whole group when that closes. It closes when the program is
 * dismissed, and also when this process dies, however it does.
 *
 * The program is reaped last of all, so its group's id cannot pass to a stranger meanwhile. And
 * since we keep a spare reading end of its input, writing there never raises SIGPIPE. */
#define _GNU_SOURCE /* pipe2(), and posix_spawn() with a folder and a session */
#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#define GUARDIAN_SCRIPT "read _; sleep $2; kill -s TERM -- -$1; sleep $2; kill -s KILL -- -$1"

ckit_time child_clock(void)
{
    return (ckit_time)uv_hrtime();
}

/* ---- Starting ---- */

/* With no `output`, its output and its errors are discarded. */
static int arrange_files(posix_spawn_file_actions_t *files, const char *folder, int input,
                         int output)
{
    int error = posix_spawn_file_actions_addchdir_np(files, folder);
    if (!error)
        error = posix_spawn_file_actions_adddup2(files, input, STDIN_FILENO);
    if (!error && output < 0)
        error = posix_spawn_file_actions_addopen(files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error)
        error = posix_spawn_file_actions_adddup2(files, output < 0 ? STDERR_FILENO : output,
                                                 STDOUT_FILENO);
    return error ? error : posix_spawn_file_actions_addclosefrom_np(files, STDERR_FILENO + 1);
}

static int spawn(const child_spec *spec, int input, int output, pid_t *spawned)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t all, none;

    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_init(&files);
    int error = arrange_files(&files, spec->folder, input, output);
    if (!error)
        error = posix_spawnp(spawned, spec->arguments[0], &files, &attributes, spec->arguments,
                             spec->environment);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static int open_pipe(int *reading, int *writing)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    *reading = ends[0];
    *writing = ends[1];
    return 0;
}

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static int start_program(const child_spec *spec, child *made)
{
    int its_output = -1;
    int error = open_pipe(&made->spare, &made->input);
    if (!error)
        error = open_pipe(&made->output, &its_output);
    if (!error) {
        fcntl(made->input, F_SETFL, O_NONBLOCK);
        fcntl(made->output, F_SETFL, O_NONBLOCK);
        error = spawn(spec, made->spare, its_output, &made->program);
    }
    close_end(&its_output);
    return error;
}

static int start_guardian(child *made)
{
    char group[24], pause[32];
    int64_t milliseconds = made->stop_limit / CKIT_MILLISECONDS(2);
    snprintf(group, sizeof group, "%d", (int)made->program);
    snprintf(pause, sizeof pause, "%" PRId64 ".%03d", milliseconds / 1000,
             (int)(milliseconds % 1000));
    child_spec spec = {
        .arguments = (char *[]){"/bin/sh", "-c", GUARDIAN_SCRIPT, "guardian", group, pause, NULL},
        .environment = (char *[]){NULL},
        .folder = "/"};

    int its_input = -1;
    int error = open_pipe(&its_input, &made->lifeline);
    if (!error)
        error = spawn(&spec, its_input, -1, &made->guardian);
    close_end(&its_input);
    return error;
}

int child_start(const child_spec *spec, child **started)
{
    child *made = malloc(sizeof *made);
    if (!made)
        return ENOMEM;
    *made = (child){
        .input = -1, .output = -1, .spare = -1, .lifeline = -1, .stop_limit = spec->stop_limit};
    int error = start_program(spec, made);
    if (!error)
        error = start_guardian(made);
    if (error) {
        made->stop_limit = 0;
        child_dismiss(made);
        child_bury(made);
        return error;
    }
    *started = made;
    return 0;
}

/* ---- Ending ---- */

/* In a host that ignores SIGCHLD there is no status to find, and that counts as a good end. */
static bool has_status(pid_t process, ckit_time deadline, siginfo_t *status)
{
    for (;; uv_sleep(1)) {
        *status = (siginfo_t){0};
        if (waitid(P_PID, (id_t)process, status, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            status->si_pid)
            return true;
        if (child_clock() >= deadline)
            return false;
    }
}

bool child_has_ended(const child *running, ckit_time patience, char *fault, size_t size)
{
    siginfo_t status;
    *fault = '\0';
    if (!has_status(running->program, child_clock() + patience, &status))
        return false;
    if (status.si_status && status.si_code == CLD_EXITED)
        snprintf(fault, size, "it exited with status %d", status.si_status);
    else if (status.si_status)
        snprintf(fault, size, "it was ended by signal %d (%s)", status.si_status,
                 strsignal(status.si_status));
    return true;
}

void child_dismiss(child *running)
{
    close_end(&running->input);
    close_end(&running->spare);
    close_end(&running->lifeline);
    running->deadline = child_clock() + running->stop_limit;
}

bool child_is_gone(const child *dismissed)
{
    siginfo_t status;
    return has_status(dismissed->program, 0, &status);
}

static void kill_group(pid_t leader)
{
    if (leader <= 0)
        return;
    kill(-leader, SIGKILL);
    while (waitpid(leader, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* Its output stays open until now, so that a last print does not cut its cleaning up short. */
void child_bury(child *dismissed)
{
    siginfo_t status;
    if (dismissed->program > 0)
        has_status(dismissed->program, dismissed->deadline, &status);
    kill_group(dismissed->guardian);
    kill_group(dismissed->program);
    close_end(&dismissed->output);
    free(dismissed);
}
