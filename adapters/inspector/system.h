/* What the server needs of the operating system. */
#ifndef INSPECTOR_SYSTEM_H
#define INSPECTOR_SYSTEM_H

#include <stdio.h>

/* Monotonic. */
double now_s(void);

/* A file with no name, which the commands that actions run do not inherit. NULL, with errno, if
 * there is none to be had. */
FILE *open_scratch_file(void);

#endif
