/* Reads a whole file, which may be a pipe or endless. */
#ifndef PLUMBING_FILE_H
#define PLUMBING_FILE_H

#include <stddef.h>

/* The bytes, to be freed, with a terminator after them; or NULL, and errno says why. It stops one
 * byte past `limit`, so a `size` above that means that the file is too large. */
char *read_file(const char *path, size_t limit, size_t *size);

#endif
