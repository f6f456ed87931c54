/* A bare TCP connection to one of the test's own hosts, on which anything can be said. */
#ifndef TESTS_INTRUDER_H
#define TESTS_INTRUDER_H

#include <stddef.h>

/* Returns the socket. */
int intrude(int host_number, const void *bytes, size_t size);
#define INTRUDE(host_number, literal) intrude(host_number, literal, sizeof(literal) - 1)

/* Runs the loop until the host has closed the connection, closes it too, and returns how many bytes
 * the host sent. */
size_t await_hang_up(int socket);

/* The bytes that this process has allocated now. */
size_t memory_in_use(void);

#endif
