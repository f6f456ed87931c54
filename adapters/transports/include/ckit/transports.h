/* A network carries packets between named hosts, by the transport that each host's URL names:
 * tcp://, tls://, unix:// or nats://. A function that fails stores why in `error`, which may be
 * NULL. Options are copied. */
#ifndef CKIT_TRANSPORTS_H
#define CKIT_TRANSPORTS_H

#include <ckit/mission.h>

#define CKIT_MAX_NETWORK_NAME 255 /* bytes in a host's name, or in a NATS prefix */
#define CKIT_MAX_VISITORS 256     /* one more displaces the one that was heard longest ago */

/* The paths of PEM files. Each end of a tls:// connection must hold a certificate that the other's
 * `ca` has signed. A team key is all three in one file, so it needs only `file`. */
typedef struct ckit_key {
    const char *file;        /* the private key, with no passphrase */
    const char *certificate; /* followed by any intermediate ones; default: `file` */
    const char *ca;          /* default: `file` */
} ckit_key;

/* Writes a new team key to `path`, which only its owner may read. CKIT_EXISTS if something is there
 * already: it never overwrites. */
CKIT_API ckit_status ckit_keygen(const char *path, ckit_error *error);

/* Gets one line, with no newline or control character, which lasts until it returns. It must not
 * call the kit, or a function of this header. */
typedef void (*ckit_log_fn)(const char *line, void *context);

/* Who may connect, and what a connection may cost. A field left zero takes its default. A stranger
 * is a connection that a listener has accepted and its owner has not yet admitted. */
typedef struct ckit_guard {
    ckit_key key;  /* needed for tls:// */
    bool insecure; /* allows plain connections beyond loopback */
    /* How long the other end may be silent when it owes an answer, as in each step of connecting.
     * Make it several times the worst round trip. Default 1 s. */
    ckit_time stall_limit;
    ckit_time stranger_limit; /* how long one may stay a stranger; default 5 stall limits */
    size_t max_strangers;     /* a newcomer past these displaces another; default 128 */
    size_t max_queued_bytes;  /* waiting to be written to one connection; default 1 MiB */
    /* Hears of each accepted connection that is closed for a fault. Past ten in one
     * `stranger_limit`, they are summed up in a line. Default: nobody. */
    ckit_log_fn log;
    void *log_context;
    uint64_t reserved[4];
} ckit_guard;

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
    uint64_t reserved[4];
} ckit_nats_options;

typedef struct ckit_network_options {
    /* This host, which is required. One that is not in `hosts` is a visitor: it has no listener,
     * and is answered on the connection that it came by. Visitors need names that differ. */
    const char *host;
    const ckit_host *hosts;
    size_t host_count;
    ckit_guard guard; /* its log also hears when a host cannot be reached, and when it is back */
    ckit_nats_options nats;
    uint64_t reserved[4];
} ckit_network_options;

/* Opens a network on the kit's loop and makes it the kit's transport, until the kit is destroyed.
 * It listens at once, and dials another host when there is a packet for it.
 * `host` must be the kit's own. */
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

#endif
