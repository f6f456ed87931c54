/* A program with a pipe to its input and one from its output, which cannot outlive this process. */
#ifndef PROCESS_CHILD_H
#define PROCESS_CHILD_H

#include <ckit/base.h>
#include <sys/types.h>

typedef struct child_spec {
    char **arguments, **environment; /* each ends with NULL */
    const char *folder;
    ckit_time stop_limit;
} child_spec;

typedef struct child {
    struct child *next; /* for its owner's list */
    int input, output;  /* our ends, which never block */
    int spare, lifeline;
    pid_t program, guardian;
    ckit_time stop_limit, deadline;
} child;

/* Real time, which never goes back. */
ckit_time child_clock(void);

/* Returns 0, or an errno value. */
int child_start(const child_spec *spec, child **started);

/* Whether the program ends within `patience`. If it ends badly, `fault` says how; else it is "". */
bool child_has_ended(const child *running, ckit_time patience, char *fault, size_t size);

/* Closes its input. The program's group gets SIGTERM after half of the stop limit, and SIGKILL at
 * its end. */
void child_dismiss(child *running);

/* For a dismissed child: whether child_bury() would return at once. */
bool child_is_gone(const child *dismissed);

/* Waits for a dismissed child, but not past its stop limit. Then kills what is left of its group,
 * and frees it. */
void child_bury(child *dismissed);

#endif
