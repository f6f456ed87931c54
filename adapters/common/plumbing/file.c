/* Reads a whole file, which may be a pipe or endless. */
#include "file.h"

#include "array.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 64 << 10 };

char *read_file(const char *path, size_t limit, size_t *size)
{
    FILE *file = fopen(path, "re");
    char *bytes = NULL;
    size_t capacity = 0;
    int failure = 0;

    *size = 0;
    if (!file)
        return NULL;
    do {
        size_t left = limit + 1 - *size, block = left < BLOCK_BYTES ? left : BLOCK_BYTES;
        if (!MAKE_ROOM(bytes, capacity, *size + block + 1)) {
            failure = ENOMEM;
            break;
        }
        *size += fread(bytes + *size, 1, block, file);
        bytes[*size] = '\0';
        failure = ferror(file) ? errno : 0;
    } while (!failure && !feof(file) && *size <= limit);
    fclose(file);
    if (!failure)
        return bytes;
    free(bytes);
    errno = failure;
    return NULL;
}
