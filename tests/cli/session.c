/* Starts the command, and collects what it prints. */
#include "session.h"

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char folder[] = "/tmp/ckit-cli-XXXXXX";
static char *texts[256];
static size_t text_count;

void enter_scratch_folder(void)
{
    cr_assert_not_null(mkdtemp(folder));
    cr_assert_eq(chdir(folder), 0);
}

void remove_scratch_folder(void)
{
    DIR *files = opendir(folder);

    for (struct dirent *file; (file = readdir(files));)
        unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
    rmdir(folder);
    while (text_count > 0)
        free(texts[--text_count]);
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");

    cr_assert_not_null(file);
    fputs(text, file);
    cr_assert_eq(fclose(file), 0);
}

const char *read_until(int descriptor, const char *text)
{
    cr_assert_lt(text_count, sizeof texts / sizeof *texts);

    char **so_far = &texts[text_count++], block[4096];
    size_t size;
    ssize_t count;
    FILE *stream = open_memstream(so_far, &size);

    fflush(stream);
    while (!(text && strstr(*so_far, text)) &&
           (count = read(descriptor, block, sizeof block)) > 0) {
        fwrite(block, 1, (size_t)count, stream);
        fflush(stream);
    }
    fclose(stream);
    if (text)
        assert_has(*so_far, text);
    return *so_far;
}

const char *read_file(const char *path)
{
    int descriptor = open(path, O_RDONLY);

    cr_assert_geq(descriptor, 0, "there is no %s", path);

    const char *text = read_until(descriptor, NULL);

    close(descriptor);
    return text;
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
