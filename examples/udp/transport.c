/* The kit numbers, repeats and splits what it sends, so a transport has only to try. */
#include "transport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { DATAGRAM_BYTES = 1200 }; /* small enough to cross any link in one piece */

struct radio {
    uv_udp_t socket;
    ckit *kit;
    const struct udp_host *hosts;
    char datagram[DATAGRAM_BYTES];
};

static void send_packet(const char *name, const void *packet, size_t size, void *context)
{
    struct radio *radio = context;
    uv_buf_t bytes = uv_buf_init((char *)packet, (unsigned)size);
    struct sockaddr_in address;

    for (const struct udp_host *host = radio->hosts; host->name; host++)
        if (strcmp(host->name, name) == 0 && uv_ip4_addr(host->address, host->port, &address) == 0)
            uv_udp_try_send(&radio->socket, &bytes, 1, (struct sockaddr *)&address);
}

static void lend_room(uv_handle_t *socket, size_t wanted, uv_buf_t *bytes)
{
    struct radio *radio = socket->data;

    (void)wanted;
    *bytes = uv_buf_init(radio->datagram, sizeof radio->datagram);
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *bytes,
                        const struct sockaddr *sender, unsigned flags)
{
    struct radio *radio = socket->data;

    (void)sender;
    if (size > 0 && !(flags & UV_UDP_PARTIAL) &&
        ckit_deliver(radio->kit, bytes->base, (size_t)size, NULL) != CKIT_OK)
        fprintf(stderr, "dropped a datagram: %s\n", ckit_last_error(radio->kit)->message);
}

static void on_closed(uv_handle_t *socket)
{
    free(socket->data);
}

static void destroy(void *context)
{
    struct radio *radio = context;

    uv_close((uv_handle_t *)&radio->socket, on_closed);
}

bool udp_attach(ckit *kit, const struct udp_host *self, const struct udp_host *hosts)
{
    static const ckit_transport transport = {.size = sizeof transport,
                                             .send = send_packet,
                                             .destroy = destroy,
                                             .packet_limit = DATAGRAM_BYTES};
    struct radio *radio = malloc(sizeof *radio);
    struct sockaddr_in address;

    if (!radio)
        return false;
    *radio = (struct radio){.kit = kit, .hosts = hosts};
    uv_udp_init(ckit_loop_of(kit), &radio->socket);
    radio->socket.data = radio;
    if (uv_ip4_addr(self->address, self->port, &address) == 0 &&
        uv_udp_bind(&radio->socket, (struct sockaddr *)&address, 0) == 0 &&
        uv_udp_recv_start(&radio->socket, lend_room, on_datagram) == 0 &&
        ckit_set_transport(kit, &transport, radio) == CKIT_OK)
        return true;
    destroy(radio);
    return false;
}
