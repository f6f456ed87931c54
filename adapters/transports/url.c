/* Reads URLs, and judges whether one is safe to use. */
#include "url.h"

#include "fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

#define DIGITS "0123456789"
#define NAME_LETTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_."

enum { NATS_PORT = 4222, LOOPBACK_NETWORK = 127 };

static const char *const prefixes[] = {[SCHEME_TCP] = "tcp://",
                                       [SCHEME_TLS] = "tls://",
                                       [SCHEME_UNIX] = "unix://",
                                       [SCHEME_NATS] = "nats://"};

/* Returns what follows the scheme, or NULL. */
static const char *parse_scheme(struct url *url, const char *text)
{
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strncasecmp(text, prefixes[i], strlen(prefixes[i])) == 0) {
            url->scheme = (enum scheme)i;
            return text + strlen(prefixes[i]);
        }
    }
    return NULL;
}

static bool parse_path(struct url *url, const char *path, ckit_error *error)
{
    size_t length = strlen(path), most = sizeof((struct sockaddr_un *)0)->sun_path - 1;

    if (length == 0)
        return fail(error, CKIT_INVALID, "the path is missing, as in unix:///run/team.sock");
    if (length > most)
        return fail(error, CKIT_LIMIT,
                    "the socket's path takes %zu bytes, and the limit is %zu; use a shorter one",
                    length, most);
    memcpy(url->host, path, length + 1);
    snprintf(url->text, sizeof url->text, "unix://%s", url->host);
    return true;
}

static bool check_host(const struct url *url, bool bracketed, ckit_error *error)
{
    union address address;
    const char *host = url->host;
    bool numeric = url_address(url, &address);

    if (bracketed && !(numeric && address.any.sa_family == AF_INET6))
        return fail(error, CKIT_INVALID, "\"%s\" is not an IPv6 address, such as ::1", host);
    if (!numeric && !host[strspn(host, DIGITS ".")])
        return fail(error, CKIT_INVALID, "\"%s\" is not an address, such as 127.0.0.1", host);
    if (!numeric && host[strspn(host, NAME_LETTERS)])
        return fail(error, CKIT_INVALID,
                    "a machine's name has only ASCII letters, digits, dots and dashes, unlike "
                    "\"%s\"",
                    host);
    return true;
}

/* Moves `text` past the host. */
static bool parse_host(struct url *url, const char **text, ckit_error *error)
{
    bool bracketed = **text == '[';
    const char *host = *text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":/");

    if (bracketed ? !host[length] : strchr(host, ':') != strrchr(host, ':'))
        return fail(error, CKIT_INVALID, "an IPv6 address goes in brackets, as in %s[::1]:7401",
                    prefixes[url->scheme]);
    if (length == 0)
        return fail(error, CKIT_INVALID, "the address is missing, as in %s127.0.0.1:7401",
                    prefixes[url->scheme]);
    if (length > MAX_URL_HOST)
        return fail(error, CKIT_LIMIT, "a machine's name takes at most %d bytes", MAX_URL_HOST);
    memcpy(url->host, host, length);
    *text = host + length + bracketed;
    return check_host(url, bracketed, error);
}

static bool is_end(const char *text)
{
    return !*text || strcmp(text, "/") == 0;
}

static bool parse_port(struct url *url, const char *text, ckit_error *error)
{
    if (url->scheme == SCHEME_NATS && is_end(text)) {
        url_set_port(url, NATS_PORT);
        return true;
    }
    if (*text != ':')
        return fail(error, CKIT_INVALID, "a port must follow the address, such as :7401");

    size_t digits = strspn(++text, DIGITS);
    unsigned long port = strtoul(text, NULL, 10);

    if (digits == 0 || !is_end(text + digits) || port > UINT16_MAX)
        return fail(error, CKIT_INVALID, "the port is a number up to 65535, with nothing after it");
    url_set_port(url, (uint16_t)port);
    return true;
}

bool url_parse(struct url *url, const char *text, ckit_error *error)
{
    *url = (struct url){0};
    text = text ? parse_scheme(url, text) : NULL;
    if (!text)
        return fail(error, CKIT_INVALID, "a URL starts with tcp://, tls://, unix:// or nats://");
    if (url->scheme == SCHEME_UNIX)
        return parse_path(url, text, error);

    const char *at = strrchr(text, '@');

    if (at && url->scheme != SCHEME_NATS)
        return fail(error, CKIT_INVALID, "only a nats:// URL can name a user");
    text = at ? at + 1 : text;
    return parse_host(url, &text, error) && parse_port(url, text, error);
}

void url_set_port(struct url *url, uint16_t port)
{
    bool bracketed = strchr(url->host, ':');

    url->port = port;
    snprintf(url->text, sizeof url->text, "%s%s%s%s:%u", prefixes[url->scheme],
             bracketed ? "[" : "", url->host, bracketed ? "]" : "", port);
}

bool url_address(const struct url *url, union address *address)
{
    memset(address, 0, sizeof *address);
    if (url->scheme != SCHEME_UNIX)
        return uv_ip4_addr(url->host, url->port, &address->v4) == 0 ||
               uv_ip6_addr(url->host, url->port, &address->v6) == 0;
    address->file.sun_family = AF_UNIX;
    memcpy(address->file.sun_path, url->host, sizeof address->file.sun_path);
    return true;
}

bool url_is_localhost(const struct url *url)
{
    return url->scheme != SCHEME_UNIX && strcasecmp(url->host, "localhost") == 0;
}

bool url_is_local(const struct url *url)
{
    union address address;

    return url_address(url, &address) ? address_is_loopback(&address) : url_is_localhost(url);
}

bool url_is_allowed(const struct url *url, struct protection protection, ckit_error *error)
{
    if (url->scheme == SCHEME_TLS && !protection.key)
        return fail(error, CKIT_INVALID,
                    "tls:// needs a key; make one with `ckit keygen FILE` and give it as `key`");
    if (url->scheme == SCHEME_TLS || protection.insecure || url_is_local(url))
        return true;
    if (url->scheme == SCHEME_TCP)
        return fail(error, CKIT_INVALID,
                    "plain tcp:// beyond loopback lets anybody command the team; use tls:// with "
                    "a `key`, or say `insecure: true`");
    return protection.nats_tls ||
           fail(error, CKIT_INVALID,
                "a broker beyond loopback needs TLS; say `nats: {tls: true}`, or `insecure: true`");
}

bool url_is_allowed_for_stream(const struct url *url, struct protection protection,
                               ckit_error *error)
{
    if (url->scheme == SCHEME_NATS)
        return fail(error, CKIT_INVALID,
                    "nats:// carries no stream; use tcp://, tls:// or unix://");
    return url_is_allowed(url, protection, error);
}

bool url_is_reachable(const struct url *url, ckit_error *error)
{
    return url->scheme == SCHEME_UNIX || url->port != 0 ||
           fail(error, CKIT_INVALID, "nobody can connect to port 0; choose one, such as 7401");
}

socklen_t address_size(const union address *address)
{
    if (address->any.sa_family == AF_UNIX)
        return sizeof address->file;
    return address->any.sa_family == AF_INET ? sizeof address->v4 : sizeof address->v6;
}

uint16_t address_port(const union address *address)
{
    return ntohs(address->any.sa_family == AF_INET ? address->v4.sin_port : address->v6.sin6_port);
}

bool address_is_loopback(const union address *address)
{
    if (address->any.sa_family == AF_INET)
        return ntohl(address->v4.sin_addr.s_addr) >> 24 == LOOPBACK_NETWORK;
    return address->any.sa_family == AF_UNIX || IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
}

void address_describe(const union address *address, char *text, size_t size)
{
    char number[INET6_ADDRSTRLEN];

    if (uv_ip_name(&address->any, number, sizeof number) != 0)
        snprintf(text, size, "this machine");
    else if (address->any.sa_family == AF_INET)
        snprintf(text, size, "%s:%u", number, address_port(address));
    else
        snprintf(text, size, "[%s]:%u", number, address_port(address));
}
