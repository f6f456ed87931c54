/* A network carries packets between named hosts, by the transport that each host's URL names:
 * tcp://, tls://, unix:// or nats://. The rules at the top of stream.h hold here too. */
#ifndef CKIT_TRANSPORTS_H
#define CKIT_TRANSPORTS_H

#include <ckit/mission.h>
#include <ckit/stream.h>

#define CKIT_MAX_NETWORK_PACKET 65536
#define CKIT_MAX_NETWORK_NAME 255 /* bytes in a host's name, or in a NATS prefix */
#define CKIT_MAX_VISITORS 256     /* one more displaces the one that was heard longest ago */

typedef struct ckit_network ckit_network;

/* Where a host is reached: its own listener, or the broker at which it subscribes. */
typedef struct ckit_host {
    const char *name, *url;
} ckit_host;

/* For every nats:// URL of a network. All may be left zero. */
typedef struct ckit_nats_options {
    const char *prefix; /* of the subjects, to keep missions apart; default "ckit" */
    const char *user, *password;
    const char *token;
    const char *credentials; /* the path of a file with a user's JWT and seed */
    bool tls;                /* refuse a broker without TLS; implied by the paths below */
    const char *ca;          /* the path of the authorities that sign for the broker */
    const char *certificate, *key;
} ckit_nats_options;

/* Takes one whole packet, which lasts until it returns, and returns the name of the host that sent
 * it. To refuse the packet it returns NULL, and may store a reason for the log in `fault`; the
 * connection is then closed, unless it is to a broker. Either string is copied on return. It may
 * send, or close the network. */
typedef const char *(*ckit_packet_fn)(const void *packet, size_t size, const char **fault,
                                      void *context);

typedef struct ckit_network_options {
    /* This host. One that is not in `hosts` is a visitor: it has no listener, and is answered on
     * the connection that it came by. Visitors need names that differ. */
    const char *host;
    const ckit_host *hosts;
    size_t host_count;
    ckit_guard guard; /* its log also hears when a host cannot be reached, and when it is back */
    ckit_nats_options nats;
    ckit_packet_fn deliver;
    void *context;
} ckit_network_options;

/* Starts to listen, which keeps the loop alive; other hosts are dialled when there is a packet for
 * them. `host` and `deliver` are required. Returns NULL on failure. */
CKIT_API ckit_network *ckit_network_open(struct uv_loop_s *loop,
                                         const ckit_network_options *options, ckit_error *error);

/* Passes a packet towards a host or a visitor. It never blocks or calls back, and drops a packet
 * that it has no room or route for, that is empty or that is past CKIT_MAX_NETWORK_PACKET. Packets
 * wait for one attempt to connect, and are dropped if that fails. */
CKIT_API void ckit_network_send(ckit_network *network, const char *host, const void *packet,
                                size_t size);

/* Closes every connection, and never calls back again. From `deliver` it takes effect when that
 * returns. It waits up to `stall_limit` for a broker to take the last packets. Accepts NULL. */
CKIT_API void ckit_network_close(ckit_network *network);

/* Opens a network on the kit's loop and makes it the kit's transport, until the kit is destroyed.
 * `host` must be the kit's own. `deliver` and `context` are not used. */
CKIT_API ckit_status ckit_use_network(ckit *kit, const ckit_network_options *options,
                                      ckit_error *error);

/* ---- In a mission file ---- */

/* The descriptors of the keys `hosts`, `key`, `insecure` and `nats`. Give the loader all four. */
CKIT_API const ckit_adapter *ckit_hosts_adapter(void);
CKIT_API const ckit_adapter *ckit_key_adapter(void);
CKIT_API const ckit_adapter *ckit_insecure_adapter(void);
CKIT_API const ckit_adapter *ckit_nats_adapter(void);

/* What those keys say, with the host that the mission was loaded for. A lease longer than the
 * default makes `stall_limit` a third of it. The rest is zero. Its strings last as long as the
 * mission. */
CKIT_API ckit_network_options ckit_mission_network_options(const ckit_mission *mission);

/* A reader, as in mission.h, of a URL for ckit_listen() or ckit_connect() under the mission's `key`
 * and `insecure`. A socket's path is made relative to the mission file's folder. */
CKIT_API const char *ckit_config_url(ckit_mission *mission, const ckit_config *node);

#endif
