/* The floor for a round trip: libuv at both ends of a TCP connection, and nothing else. */
#ifndef BENCH_ECHO_H
#define BENCH_ECHO_H

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed\n", __FILE__, __LINE__), exit(1)))

/* Connects a pair of sockets over loopback. */
void echo_pair(int sockets[2]);
/* Sends back what comes, until the other end closes. */
void echo_serve(int socket);
/* Makes `count` round trips, one after another. */
void echo_call(int socket, int count);

#endif
