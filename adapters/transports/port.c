/* Binds a URL's address, or makes its socket file. */
#include "port.h"

#include "fault.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static int open_socket(const union address *address)
{
    return socket(address->any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

/* A name is not looked up: on its own machine it often means 127.0.1.1, and behind a router an
 * address that is not this machine's. */
static int open_socket_for(const struct url *url, union address *address)
{
    if (url_address(url, address))
        return open_socket(address);
    if (url_is_localhost(url)) {
        uv_ip4_addr("127.0.0.1", url->port, &address->v4);
        return open_socket(address);
    }
    uv_ip6_addr("::", url->port, &address->v6);

    int opened = open_socket(address);

    if (opened >= 0 || errno != EAFNOSUPPORT)
        return opened;
    uv_ip4_addr("0.0.0.0", url->port, &address->v4);
    return open_socket(address);
}

/* Whether the path is a socket that a process left behind when it was killed. */
static bool is_abandoned(const union address *address)
{
    struct stat file;

    if (lstat(address->file.sun_path, &file) != 0 || !S_ISSOCK(file.st_mode))
        return false;

    int probe = open_socket(address);

    if (probe < 0)
        return false;

    bool refused =
        connect(probe, &address->any, address_size(address)) != 0 && errno == ECONNREFUSED;

    close(probe);
    return refused;
}

static bool bind_file(int socket, const union address *address)
{
    if (is_abandoned(address))
        unlink(address->file.sun_path);
    return bind(socket, &address->any, address_size(address)) == 0 &&
           chmod(address->file.sun_path, S_IRUSR | S_IWUSR) == 0;
}

static bool bind_port(int socket, union address *address, struct url *url)
{
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){true}, sizeof(int));
    if (address->any.sa_family == AF_INET6)
        setsockopt(socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){false}, sizeof(int));
    if (bind(socket, &address->any, address_size(address)) != 0 ||
        getsockname(socket, &address->any, &(socklen_t){sizeof *address}) != 0)
        return false;
    url_set_port(url, address_port(address));
    return true;
}

int port_open(struct url *url, ckit_error *error)
{
    union address address;
    int opened = open_socket_for(url, &address);
    bool bound = opened >= 0 && (url->scheme == SCHEME_UNIX ? bind_file(opened, &address)
                                                            : bind_port(opened, &address, url));

    if (bound && listen(opened, SOMAXCONN) == 0)
        return opened;
    fail(error, CKIT_SYSTEM, "cannot listen on %s: %s", url->text,
         errno == EADDRNOTAVAIL ? "that is not an address of this machine" : system_fault(errno));
    if (opened >= 0)
        close(opened);
    return -1;
}

void port_close(int socket, const struct url *url)
{
    if (url->scheme == SCHEME_UNIX)
        unlink(url->host);
    close(socket);
}
