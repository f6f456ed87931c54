/* Mutual TLS 1.3 with OpenSSL, over memory BIOs. A certificate proves membership of the team and
 * not which host is speaking, so no name in it is checked. */
#include "tls.h"

#include "fault.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

/* OpenSSL would otherwise ask at the terminal. */
static int give_no_passphrase(char *buffer, int size, int writing, void *context)
{
    (void)buffer, (void)size, (void)writing, (void)context;
    return -1;
}

static bool refuse_file(const char *path, const char *wanted, ckit_error *error)
{
    if (access(path, R_OK) != 0)
        return fail(error, CKIT_NOT_FOUND, "cannot read %s: %s", path, system_fault(errno));
    return fail(error, CKIT_INVALID, "%s holds no %s", path, wanted);
}

static bool read_files(SSL_CTX *identity, const ckit_key *key, ckit_error *error)
{
    const char *certificate = key->certificate ? key->certificate : key->file;
    const char *ca = key->ca ? key->ca : key->file;

    if (SSL_CTX_use_PrivateKey_file(identity, key->file, SSL_FILETYPE_PEM) != 1)
        return refuse_file(key->file, "private key in PEM form without a passphrase", error);
    if (SSL_CTX_use_certificate_chain_file(identity, certificate) != 1)
        return refuse_file(certificate, "usable certificate in PEM form", error);
    if (SSL_CTX_check_private_key(identity) != 1)
        return fail(error, CKIT_INVALID, "the certificate in %s is not for the key in %s",
                    certificate, key->file);
    if (SSL_CTX_load_verify_file(identity, ca) != 1)
        return refuse_file(ca, "certificate in PEM form", error);
    return true;
}

tls_identity *tls_load(const ckit_key *key, ckit_error *error)
{
    SSL_CTX *identity = SSL_CTX_new(TLS_method());

    if (!identity) {
        fail_for_memory(error);
        return NULL;
    }
    SSL_CTX_set_min_proto_version(identity, TLS1_3_VERSION);
    SSL_CTX_set_verify(identity, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    /* A team's authority may be an intermediate one, whose root signs for others too. */
    X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(identity), X509_V_FLAG_PARTIAL_CHAIN);
    SSL_CTX_set_num_tickets(identity, 0);
    SSL_CTX_set_default_passwd_cb(identity, give_no_passphrase);
    if (read_files(identity, key, error))
        return identity;
    ERR_clear_error();
    SSL_CTX_free(identity);
    return NULL;
}

void tls_unload(tls_identity *identity)
{
    SSL_CTX_free(identity);
}

tls_session *tls_begin(tls_identity *identity, bool accepting)
{
    SSL *session = SSL_new(identity);

    if (!session)
        return NULL;
    SSL_set0_rbio(session, BIO_new(BIO_s_mem()));
    SSL_set0_wbio(session, BIO_new(BIO_s_mem()));
    if (!SSL_get_rbio(session) || !SSL_get_wbio(session)) {
        SSL_free(session);
        return NULL;
    }
    if (accepting)
        SSL_set_accept_state(session);
    else
        SSL_set_connect_state(session);
    return session;
}

void tls_end(tls_session *session)
{
    SSL_free(session);
}

bool tls_is_ready(const tls_session *session)
{
    return SSL_is_init_finished(session);
}

bool tls_feed(tls_session *session, const void *bytes, size_t size)
{
    size_t taken;

    return BIO_write_ex(SSL_get_rbio(session), bytes, size, &taken) == 1;
}

static const char *meaning_of(int reason)
{
    switch (reason) {
    case SSL_R_CERTIFICATE_VERIFY_FAILED:
        return "its key is not one that this host trusts";
    case SSL_R_PEER_DID_NOT_RETURN_A_CERTIFICATE:
        return "it has no key";
    case SSL_R_TLSV1_ALERT_UNKNOWN_CA:
    case SSL_R_TLSV1_ALERT_DECRYPT_ERROR:
    case SSL_R_SSLV3_ALERT_BAD_CERTIFICATE:
    case SSL_R_SSLV3_ALERT_CERTIFICATE_EXPIRED:
    case SSL_R_SSLV3_ALERT_UNSUPPORTED_CERTIFICATE:
        return "it does not trust this host's key";
    case SSL_R_WRONG_VERSION_NUMBER:
    case SSL_R_UNSUPPORTED_PROTOCOL:
    case SSL_R_UNKNOWN_PROTOCOL:
    case SSL_R_HTTP_REQUEST:
        return "it does not speak TLS 1.3";
    default:
        return "TLS failed";
    }
}

static void explain(const SSL *session, ckit_error *error)
{
    unsigned long code = ERR_peek_last_error();
    long verdict = SSL_get_verify_result(session);
    const char *detail = verdict == X509_V_OK ? ERR_reason_error_string(code)
                                              : X509_verify_cert_error_string(verdict);

    fail(error, CKIT_INVALID, "%s (%s)", meaning_of(ERR_GET_REASON(code)),
         detail ? detail : "no reason given");
    ERR_clear_error();
}

enum tls_result tls_read(tls_session *session, char plain[static TLS_RECORD_BYTES], size_t *size,
                         ckit_error *error)
{
    ERR_clear_error();
    switch (SSL_get_error(session, SSL_read_ex(session, plain, TLS_RECORD_BYTES, size))) {
    case SSL_ERROR_NONE:
        return TLS_GOT_BYTES;
    case SSL_ERROR_WANT_READ:
        return TLS_WANTS_MORE;
    case SSL_ERROR_ZERO_RETURN:
        return TLS_ENDED;
    default:
        explain(session, error);
        return TLS_FAILED;
    }
}

bool tls_write(tls_session *session, const void *plain, size_t size)
{
    size_t taken;

    return SSL_write_ex(session, plain, size, &taken) == 1;
}

void tls_say_goodbye(tls_session *session)
{
    if (SSL_shutdown(session) < 0)
        ERR_clear_error();
}

size_t tls_take(tls_session *session, void *bytes, size_t capacity)
{
    size_t size;

    return BIO_read_ex(SSL_get_wbio(session), bytes, capacity, &size) == 1 ? size : 0;
}
