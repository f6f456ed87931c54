/* Takes the place of this folder's other files in a build without OpenSSL. With no identity there
 * is never a session, so the functions on one are only here to be linked. */
#include "fault.h"
#include "tls.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

#define ABSENT "this build has no TLS; install OpenSSL 3 (libssl-dev) and build again"

ckit_status ckit_keygen(const char *path, ckit_error *error)
{
    fail(error, CKIT_SYSTEM, ABSENT);
    return CKIT_SYSTEM;
}

tls_identity *tls_load(const ckit_key *key, ckit_error *error)
{
    fail(error, CKIT_SYSTEM, ABSENT);
    return NULL;
}

void tls_unload(tls_identity *identity)
{
}

tls_session *tls_begin(tls_identity *identity, bool accepting)
{
    return NULL;
}

void tls_end(tls_session *session)
{
}

bool tls_is_ready(const tls_session *session)
{
    return false;
}

bool tls_feed(tls_session *session, const void *bytes, size_t size)
{
    return false;
}

enum tls_result tls_read(tls_session *session, char plain[static TLS_RECORD_BYTES], size_t *size,
                         ckit_error *error)
{
    return TLS_ENDED;
}

bool tls_write(tls_session *session, const void *plain, size_t size)
{
    return false;
}

void tls_say_goodbye(tls_session *session)
{
}

size_t tls_take(tls_session *session, void *bytes, size_t capacity)
{
    return 0;
}

/* NOLINTEND(misc-unused-parameters) */
