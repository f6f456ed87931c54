/* Starts the command, and collects what it prints. */
#include "session.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

const char *read_until(int descriptor, const char *text)
{
    char *so_far, block[4096];
    size_t size;
    ssize_t count;
    FILE *stream = open_memstream(&so_far, &size);

    fflush(stream);
    while (!(text && strstr(so_far, text)) && (count = read(descriptor, block, sizeof block)) > 0) {
        fwrite(block, 1, (size_t)count, stream);
        fflush(stream);
    }
    fclose(stream);
    keep_text(so_far);
    if (text)
        assert_has(so_far, text);
    return so_far;
}

static int or_file(int descriptor, const char *path)
{
    write_file(path, "");
    return descriptor >= 0 ? descriptor : open(path, O_WRONLY);
}

pid_t start_ckit(const char *const *arguments, int output, int errors)
{
    posix_spawn_file_actions_t actions;
    pid_t process;

    output = or_file(output, "stdout");
    errors = or_file(errors, "stderr");
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    cr_assert_eq(posix_spawn(&process, CKIT_COMMAND, &actions, NULL, (char **)arguments, environ),
                 0);
    posix_spawn_file_actions_destroy(&actions);
    close(output);
    close(errors);
    return process;
}

struct result finish_ckit(pid_t process)
{
    int status;

    cr_assert_eq(waitpid(process, &status, 0), process);

    struct result result = {WEXITSTATUS(status), read_file("stdout"), read_file("stderr")};

    cr_assert(WIFEXITED(status), "signal %d:\n%s", WTERMSIG(status), result.errors);
    /* A sanitizer's finding exits with 1, which a test could be expecting. */
    cr_assert(!strstr(result.errors, "Sanitizer") && !strstr(result.errors, "runtime error"), "%s",
              result.errors);
    return result;
}

struct result run_ckit(const char *const *arguments)
{
    return finish_ckit(start_ckit(arguments, -1, -1));
}

void assert_status(struct result result, int status)
{
    cr_assert_eq(result.status, status, "status %d, and not %d:\n%s", result.status, status,
                 result.errors);
}
