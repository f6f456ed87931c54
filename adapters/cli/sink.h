/* A stream that takes a trace's lines, and remembers why it could not. */
#ifndef CLI_SINK_H
#define CLI_SINK_H

#include <stdbool.h>
#include <stdio.h>

struct sink {
    FILE *stream;
    const char *name;
    bool terminal;
    int error; /* the first errno, or 0 */
};

/* Opens the file at `path` or, given NULL, standard output. With `live`, each line is written at
 * once. False, after a message, if it cannot be opened. */
bool sink_open(struct sink *sink, const char *path, bool live);

/* Once the sinks are open: sends whatever else is printed, as by a plug-in, to standard error. */
void divert_standard_output(void);

/* A ckit_line_fn. */
void sink_write(const char *line, void *context);

/* False, after a message, if anything was not written. Accepts a sink that was never opened. */
bool sink_close(struct sink *sink);

/* Whether both paths name one regular file, which a sink would then overwrite. */
bool is_same_file(const char *path, const char *other);

#endif
