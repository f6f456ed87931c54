/* Draws and erases the progress line. A process has one terminal, so the state is the file's. */
#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DRAWN_AFTER CKIT_SECONDS(1)
#define REDRAWN_AFTER CKIT_MILLISECONDS(200)
#define ERASE_LINE "\r\033[K"

static struct {
    bool wanted, drawn;
    ckit_time until;
    ckit_time due; /* on the wall clock */
} line;

static ckit_time wall_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * CKIT_SECONDS(1) + now.tv_nsec;
}

void progress_begin(ckit_time until)
{
    line.wanted = isatty(STDERR_FILENO);
    line.until = until;
    line.due = wall_clock() + FIRST_DRAWN_AFTER;
}

void progress_update(const ckit *kit)
{
    if (!line.wanted || wall_clock() < line.due)
        return;

    ckit_time now = ckit_now(kit);

    fprintf(stderr, ERASE_LINE "running: %" PRId64 "s", now / CKIT_SECONDS(1));
    if (line.until != CKIT_FOREVER && now < line.until)
        fprintf(stderr, " of %" PRId64 "s (%d%%)", line.until / CKIT_SECONDS(1),
                (int)(100.0 * (double)now / (double)line.until));
    fprintf(stderr, ", %" PRIu64 " messages", ckit_messages_total(kit));
    line.drawn = true;
    line.due = wall_clock() + REDRAWN_AFTER;
}

void progress_erase(void)
{
    if (line.drawn)
        fputs(ERASE_LINE, stderr);
    line.drawn = false;
}
