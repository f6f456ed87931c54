/* Standard input, which is read while a live mission goes on. */
#ifndef CONSOLE_INPUT_H
#define CONSOLE_INPUT_H

#include "state.h"

#include <uv.h>

enum { INPUT_END = -1 }; /* also for a signal, or a fault */

struct input {
    struct console *console;
    uv_poll_t *poll; /* on a live mission, unless the input is a file, which is always ready */
    bool ready, after_return;
    size_t taken, size;
    char bytes[4096];
};

void input_open(struct input *input, struct console *console);
void input_close(struct input *input);

/* Waits for a byte, and meanwhile shows events. */
int input_byte(struct input *input);
/* From a pipe or a file: the next line, for the caller to free, or NULL. */
char *input_line(struct input *input);

#endif
