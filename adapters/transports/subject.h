/* The NATS subject at which a host is reached: PREFIX.NAME. */
#ifndef TRANSPORTS_SUBJECT_H
#define TRANSPORTS_SUBJECT_H

#include <ckit/private/network.h>

enum { SUBJECT_SIZE = CKIT_MAX_NETWORK_NAME + 3 * CKIT_MAX_NETWORK_NAME + sizeof "." };

bool subject_check_prefix(const char *prefix, ckit_error *error);
void subject_make(char subject[static SUBJECT_SIZE], const char *prefix, const char *host);

#endif
