/* Makes a team key: one PEM file with an Ed25519 key and its self-signed certificate. */
#include "fault.h"

#include <ckit/transports.h>
#include <errno.h>
#include <fcntl.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <sys/stat.h>
#include <unistd.h>

static bool extend(X509 *certificate, int name, const char *value)
{
    X509V3_CTX context;

    X509V3_set_ctx(&context, certificate, certificate, NULL, NULL, 0);

    X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, &context, name, value);
    bool added = extension && X509_add_ext(certificate, extension, -1);

    X509_EXTENSION_free(extension);
    return added;
}

/* It is valid for all time, since a robot may start with its clock in 1970. The extensions let it
 * pass as an authority with strict verifiers. */
static bool certify(X509 *certificate, EVP_PKEY *key)
{
    X509_NAME *name = X509_get_subject_name(certificate);

    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"C-Kit team",
                                      -1, -1, 0) &&
           X509_set_issuer_name(certificate, name) &&
           ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "19700101000000Z") &&
           ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") &&
           X509_set_pubkey(certificate, key) &&
           extend(certificate, NID_basic_constraints, "critical,CA:TRUE") &&
           extend(certificate, NID_key_usage, "critical,digitalSignature,keyCertSign") &&
           extend(certificate, NID_subject_key_identifier, "hash") &&
           X509_sign(certificate, key, NULL);
}

static bool generate(BIO *text, ckit_error *error)
{
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519");
    X509 *certificate = X509_new();
    bool made = text && key && certificate && certify(certificate, key) &&
                PEM_write_bio_PrivateKey(text, key, NULL, NULL, 0, NULL, NULL) &&
                PEM_write_bio_X509(text, certificate);
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());

    X509_free(certificate);
    EVP_PKEY_free(key);
    ERR_clear_error();
    return made || fail(error, CKIT_SYSTEM, "OpenSSL cannot make a key: %s",
                        reason ? reason : "out of memory");
}

static bool write_whole(int file, BIO *text)
{
    char *bytes;

    for (long left = BIO_get_mem_data(text, &bytes); left > 0;) {
        ssize_t written = write(file, bytes, (size_t)left);

        if (written < 0)
            return false;
        bytes += written;
        left -= written;
    }
    return fsync(file) == 0;
}

static bool save(BIO *text, const char *path, ckit_error *error)
{
    const mode_t owner_only = S_IRUSR | S_IWUSR;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, owner_only);

    if (file < 0 && errno == EEXIST)
        return fail(error, CKIT_EXISTS,
                    "%s exists, and a key is never overwritten; choose another name", path);

    bool saved = (file >= 0 && write_whole(file, text)) ||
                 fail(error, CKIT_SYSTEM, "cannot write %s: %s", path, system_fault(errno));

    if (file >= 0)
        close(file);
    if (file >= 0 && !saved)
        unlink(path);
    return saved;
}

ckit_status ckit_keygen(const char *path, ckit_error *error)
{
    ckit_error unread;
    BIO *text = BIO_new(BIO_s_secmem());

    error = error ? error : &unread;

    bool done = path ? generate(text, error) && save(text, path, error)
                     : fail(error, CKIT_INVALID, "a key needs a path");

    BIO_free(text);
    return done ? CKIT_OK : error->status;
}
