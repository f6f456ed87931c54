/* Mutual TLS 1.3 over bytes that the caller carries. */
#ifndef TRANSPORTS_TLS_H
#define TRANSPORTS_TLS_H

#include <ckit/private/stream.h>

enum { TLS_RECORD_BYTES = 16384 };

typedef struct ssl_ctx_st tls_identity;
typedef struct ssl_st tls_session;

tls_identity *tls_load(const ckit_key *key, ckit_error *error);
/* Sessions may outlive it. Accepts NULL. */
void tls_unload(tls_identity *identity);

/* NULL if there is no memory. */
tls_session *tls_begin(tls_identity *identity, bool accepting);
/* Accepts NULL. */
void tls_end(tls_session *session);
bool tls_is_ready(const tls_session *session);

enum tls_result { TLS_GOT_BYTES, TLS_WANTS_MORE, TLS_ENDED, TLS_FAILED };

/* Gives it bytes from the wire. False if there is no memory. */
bool tls_feed(tls_session *session, const void *bytes, size_t size);
/* Goes on with the handshake, or decrypts a record into `plain` and stores its size. */
enum tls_result tls_read(tls_session *session, char plain[static TLS_RECORD_BYTES], size_t *size,
                         ckit_error *error);
/* False if there is no memory, or the session has failed. */
bool tls_write(tls_session *session, const void *plain, size_t size);
void tls_say_goodbye(tls_session *session);
/* Takes bytes for the wire, which any call above may have made, and returns how many. */
size_t tls_take(tls_session *session, void *bytes, size_t capacity);

#endif
