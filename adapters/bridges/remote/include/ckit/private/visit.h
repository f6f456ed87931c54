/* The visitor's side of a visit to a kit: what the console is built on. */
#ifndef CKIT_PRIVATE_VISIT_H
#define CKIT_PRIVATE_VISIT_H

#include <ckit/remote.h>

/* A visitor's place at one kit. It lasts until ckit_visit_end() or `ended`. */
typedef struct ckit_visit ckit_visit;

/* On a visit within one kit, the first two may be called from inside the call that they answer.
 * None may call ckit_visit_end(). */
typedef struct ckit_visit_table {
    size_t size; /* sizeof(ckit_visit_table) */
    /* The protocol's replies, cut anywhere. */
    void (*receive)(const char *bytes, size_t size, void *context);
    /* The answer to ckit_visit_survey(). */
    void (*surveyed)(const ckit_term *records, void *context);
    /* The last call, unless the visitor ended the visit. The reason is not yet safe to print. */
    void (*ended)(const char *reason, void *context);
} ckit_visit_table;

typedef struct ckit_visit_options {
    /* The visitor becomes a role of this agent. With none, it can only survey. */
    const char *agent;
    const char *role;              /* its name, with a number if that is taken; default "visitor" */
    const ckit_visit_table *table; /* must outlive the visit */
    void *context;
} ckit_visit_options;

/* Visits the reception's own kit. Returns NULL on failure, and stores why in `error`. */
CKIT_API ckit_visit *ckit_visit_here(ckit_reception *reception, const ckit_visit_options *options,
                                     ckit_error *error);

/* Visits another host, from a kit with a transport and with a host name that nobody else has. If
 * the host is out of contact for a lease, the visit ends at both ends. Returns NULL on failure, and
 * stores why in `error`. */
CKIT_API ckit_visit *ckit_visit_host(ckit *kit, const char *host, const ckit_visit_options *options,
                                     ckit_error *error);

/* Makes one call of the protocol: a line of UTF-8, with its newline. Visitors have one more method,
 * `cancel_task`, which is ckit_cancel_task() on its `task`. */
CKIT_API ckit_status ckit_visit_call(ckit_visit *visit, const char *line);

/* Asks for the list of what that kit knows. Times are its own, in seconds, and `work` is an id:
 *     now(time)
 *     agent(name, [group, ...])
 *     wanted(work, task, priority, owner, "why it waits, if it does")
 *     doing(work, task, priority, agent)
 *     remark(work, task, time, agent, "what it did")
 * With no `pattern` it has all but remarks. With one, as in ckit_offer(), it has the time and the
 * remarks on the latest matching work. Later releases add records, and arguments at the end. */
CKIT_API ckit_status ckit_visit_survey(ckit_visit *visit, const ckit_term *pattern);

/* Ends the visitor's role: its facts and offers go, what it wanted is cancelled, and what it held
 * is `lost`. Another host hears of it when the kit next runs. Accepts NULL. */
CKIT_API void ckit_visit_end(ckit_visit *visit);

#endif
