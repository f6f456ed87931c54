/* Ctrl-C and its like, for subcommands that have something to finish first. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

/* From now on a closed pipe, or a file at its greatest size, is an error that can be reported, and
 * not a signal that ends the process in silence and leaves its commands running. */
void survive_failed_writes(void);

/* From now on, the first SIGINT or SIGTERM is only noted, and a second ends the process. */
void catch_interrupts(void);

bool was_interrupted(void);

/* Returns at once if one has come already. */
void await_interrupt(void);

#endif
