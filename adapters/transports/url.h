/* The URLs of hosts, and the rule on which may be used without encryption. */
#ifndef TRANSPORTS_URL_H
#define TRANSPORTS_URL_H

#include <ckit/base.h>
#include <netinet/in.h>
#include <sys/un.h>

enum scheme { SCHEME_TCP, SCHEME_TLS, SCHEME_UNIX, SCHEME_NATS };
enum { MAX_URL_HOST = 253, URL_TEXT_SIZE = MAX_URL_HOST + sizeof "nats://[]:65535" };

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
    struct sockaddr_un file;
};

struct url {
    enum scheme scheme;
    uint16_t port;
    char host[MAX_URL_HOST + 1]; /* a name, an address without brackets, or a socket's path */
    char text[URL_TEXT_SIZE];    /* fit for a log: it leaves out a user and a password */
};

bool url_parse(struct url *url, const char *text, ckit_error *error);
void url_set_port(struct url *url, uint16_t port);
bool url_is_localhost(const struct url *url);
/* Whether it is a socket file, a loopback address or `localhost`. */
bool url_is_local(const struct url *url);
/* False if the host is a name. */
bool url_address(const struct url *url, union address *address);

/* What is there to protect a connection. */
struct protection {
    bool key, nats_tls, insecure;
};

/* Whether the URL may be used with that protection. */
bool url_is_allowed(const struct url *url, struct protection protection, ckit_error *error);
/* The same for a byte stream, which cannot go through a broker. */
bool url_is_allowed_for_stream(const struct url *url, struct protection protection,
                               ckit_error *error);
/* Whether other hosts could dial it. */
bool url_is_reachable(const struct url *url, ckit_error *error);

socklen_t address_size(const union address *address);
uint16_t address_port(const union address *address);
bool address_is_loopback(const union address *address);
void address_describe(const union address *address, char *text, size_t size);

#endif
