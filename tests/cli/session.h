/* Runs the real `ckit` command in a scratch folder. */
#ifndef TESTS_CLI_SESSION_H
#define TESTS_CLI_SESSION_H

#include "scratch.h"
#include "text.h"

#include <sys/types.h>

struct result {
    int status;
    const char *output, *errors;
};

#define ARGUMENTS(...) ((const char *[]){"ckit", __VA_ARGS__, NULL})

/* Runs the command to its end. */
#define CKIT(...) run_ckit(ARGUMENTS(__VA_ARGS__))
struct result run_ckit(const char *const *arguments);

/* Starts the command on these descriptors, and closes them. -1 stands for a file of the result. */
pid_t start_ckit(const char *const *arguments, int output, int errors);
struct result finish_ckit(pid_t process);

/* Reads until `text` has come or, given NULL, to the end. Returns all that was read. */
const char *read_until(int descriptor, const char *text);

void assert_status(struct result result, int status);

#endif
