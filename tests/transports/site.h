/* Where a test of real connections takes place: a scratch folder, a loop, and a loopback address
 * that no other test has, so that fixed ports never clash. */
#ifndef TESTS_SITE_H
#define TESTS_SITE_H

#include "text.h"

#include <ckit/private/network.h>
#include <uv.h>

enum { FIRST_PORT = 27401, BROKER_PORT = 27400, LOG_SIZE = 1 << 14 };

extern struct site {
    uv_loop_t loop;
    char address[sizeof "127.255.255.255"];
} site;

/* For a suite's .init and .fini. The folder is the working directory, and has the key team.pem. */
void site_begin(void);
void site_end(void);

/* Runs the loop until the condition holds, looking at least every few milliseconds. */
#define AWAIT(condition) \
    while (!(condition)) \
    uv_run(&site.loop, UV_RUN_ONCE)

/* These texts last until the test ends. */
const char *text(const char *format, ...) CKIT_PRINTF(1, 2);
/* The URL of the host with this number. All share the one for nats. */
const char *url_of(const char *scheme, int number);

/* Runs a shell command, which must succeed. */
void shell(const char *command);
/* Makes NAME.key and NAME.pem, signed by AUTHORITY.key for the site's address, or by itself. */
void certify(const char *name, const char *authority);

/* Starts nats-server with this configuration, and waits until it is ready. */
void broker_start(const char *configuration);
void broker_kill(void);

/* A ckit_log_fn that adds to a char[LOG_SIZE]. */
void log_to(const char *line, void *log);
size_t count_in(const char *text, const char *part);

#endif
