/* Line editing at a terminal, with history and completion. */
#ifndef CONSOLE_EDITOR_H
#define CONSOLE_EDITOR_H

#include "input.h"

struct editor;

/* NULL if there is no memory. */
struct editor *editor_create(struct input *input);
/* Saves the history. Accepts NULL. */
void editor_free(struct editor *editor);

/* The next line, for the caller to free. NULL at the end of the input, or for a signal. */
char *editor_line(struct editor *editor);

/* Takes the line that is being typed off the screen, if there is one; and puts it back. Both accept
 * NULL. */
void editor_hide(struct editor *editor);
void editor_show(struct editor *editor);

#endif
