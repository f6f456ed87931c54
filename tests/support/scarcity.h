/* Makes one allocation fail. The linker sends the program's malloc, calloc and realloc here. */
#ifndef TESTS_SCARCITY_H
#define TESTS_SCARCITY_H

#include <stddef.h>

/* Each allocation takes one from it, and the one that takes it to 0 fails. */
extern size_t allocation_countdown;

/* One that never fails, and is not counted. */
void *__real_malloc(size_t size);

#endif
