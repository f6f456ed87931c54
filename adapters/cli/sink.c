/* Writes lines to a file or to standard output. */
#include "sink.h"

#include "complain.h"
#include "progress.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const struct sink *sink, int error)
{
    complain("cannot write %s: %s", sink->name, strerror(error));
    return false;
}

static FILE *copy_standard_output(void)
{
    int copy = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);

    return copy < 0 ? NULL : fdopen(copy, "w");
}

/* As after `2>&1`. What others write there would otherwise land in the middle of a line. */
static bool shares_standard_error(FILE *stream)
{
    struct stat own, other;

    return fstat(fileno(stream), &own) == 0 && fstat(STDERR_FILENO, &other) == 0 &&
           !S_ISCHR(own.st_mode) && own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}

bool sink_open(struct sink *sink, const char *path, bool live)
{
    /* "e" keeps the file from the commands that actions run. */
    sink->stream = path ? fopen(path, "we") : copy_standard_output();
    sink->name = path ? path : "standard output";
    if (!sink->stream)
        return fail(sink, errno);
    sink->terminal = isatty(fileno(sink->stream));
    if (live || shares_standard_error(sink->stream))
        setvbuf(sink->stream, NULL, _IOLBF, 0);
    return true;
}

void divert_standard_output(void)
{
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IOLBF, 0);
}

void sink_write(const char *line, void *context)
{
    struct sink *sink = context;

    if (sink->terminal)
        progress_erase();
    if (!sink->error && fprintf(sink->stream, "%s\n", line) < 0)
        sink->error = errno;
}

bool sink_close(struct sink *sink)
{
    if (!sink->stream)
        return true;
    if (fclose(sink->stream) != 0 && !sink->error)
        sink->error = errno;
    sink->stream = NULL;
    return !sink->error || fail(sink, sink->error);
}

bool is_same_file(const char *path, const char *other)
{
    struct stat a, b;

    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
