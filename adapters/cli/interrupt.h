/* Ctrl-C and its like, for subcommands that have something to finish first. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

/* From now on, the first SIGINT or SIGTERM is only noted, and a second ends the process. A closed
 * pipe is only a write error, so that commands are still stopped. */
void catch_interrupts(void);

bool was_interrupted(void);

/* Returns at once if one has come already. */
void await_interrupt(void);

#endif
