/* The visitor's end of a visit: a seat in its own kit, or letters to another host's reception. */
#include "letter.h"
#include "plumbing/error.h"
#include "reception.h"
#include "seat.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

struct ckit_visit {
    const ckit_visit_table *table; /* NULL once it is over */
    void *context;
    ckit *kit;

    ckit_reception *reception; /* of a visit here */
    struct seat *seat;

    ckit_role *role; /* of a visit to a host. The visit lasts as long as this does. */
    char peer[CKIT_MAX_HOST_NAME + 2];
};

static ckit_visit *allocate(ckit *kit, const ckit_visit_options *options, ckit_error *error)
{
    ckit_visit *visit = malloc(sizeof *visit);
    if (!visit)
        return refuse(error, CKIT_NO_MEMORY, "out of memory");
    *visit = (ckit_visit){.table = options->table, .context = options->context, .kit = kit};
    return visit;
}

static void tell_ended(ckit_visit *visit, const char *reason)
{
    const ckit_visit_table *table = visit->table;
    visit->table = NULL;
    if (table)
        table->ended(reason, visit->context);
}

/* ---- Here ---- */

static void on_reply(const char *bytes, size_t size, void *context)
{
    const ckit_visit *visit = context;
    visit->table->receive(bytes, size, visit->context);
}

static void on_seat_gone(const char *reason, void *visit)
{
    tell_ended(visit, reason);
    free(visit);
}

ckit_visit *ckit_visit_here(ckit_reception *reception, const ckit_visit_options *options,
                            ckit_error *error)
{
    static const ckit_visit_table calls = {
        .size = sizeof calls, .receive = on_reply, .ended = on_seat_gone};
    ckit_visit *visit = allocate(reception->kit, options, error);

    if (!visit)
        return NULL;
    visit->reception = reception;
    if (!options->agent)
        return visit;
    visit->seat =
        seat_take(reception->mission,
                  &(ckit_visit_options){options->agent, options->role, &calls, visit}, error);
    if (visit->seat)
        return visit;
    free(visit);
    return NULL;
}

/* ---- To another host ---- */

static void break_off(ckit_visit *visit, const char *reason)
{
    tell_ended(visit, reason);
    ckit_agent_destroy(ckit_role_agent(visit->role));
}

static bool on_letter(ckit_role *role, const char *from, const ckit_term *letter, void *context)
{
    (void)role;
    ckit_visit *visit = context;
    const char *name = ckit_name(letter);

    if (!name || strcmp(from, visit->peer) != 0)
        return false;
    if (letter_is(letter, "bytes", 1))
        on_reply(letter_text(letter, 0), strlen(letter_text(letter, 0)), visit);
    else if (strcmp(name, "records") == 0 && ckit_arity(letter) == 1)
        visit->table->surveyed(ckit_arg(letter, 0), visit->context);
    else if (letter_is(letter, "ended", 1))
        break_off(visit, letter_text(letter, 0));
    return true;
}

static void on_undelivered(ckit_role *role, const char *to, const ckit_term *letter,
                           const char *reason, void *visit)
{
    (void)role, (void)to, (void)reason;
    break_off(visit, strcmp(ckit_name(letter), "enter") == 0
                         ? "it does not answer; it must be running, with the same key and lease"
                         : "contact with it was lost");
}

static void on_destroy(void *visit)
{
    tell_ended(visit, "the visitor's kit has stopped");
    free(visit);
}

static void ping(ckit *kit, void *context)
{
    ckit_visit *visit = context;
    letter_send(visit->role, visit->peer, "ping", NULL);
    ckit_after(kit, PING_INTERVAL, &(ckit_timer_options){.role = visit->role}, ping, visit);
}

/* Each visit is an agent, with a name that no other visitor to that host has. */
static ckit_agent *create_guest(const ckit_visit *visit, const char *host)
{
    ckit *kit = visit->kit;
    char name[sizeof "@visitor-0123456789abcdef"];
    uint64_t unique = uv_hrtime();

    if (!ckit_agent_find(kit, visit->peer) &&
        !ckit_agent_create(kit, visit->peer, &(ckit_agent_options){.host = host}))
        return NULL;
    uv_random(NULL, NULL, &unique, sizeof unique, 0, NULL);
    snprintf(name, sizeof name, "@visitor-%016" PRIx64, unique);
    return ckit_agent_create(kit, name, NULL);
}

static ckit_status enter(ckit_visit *visit, const ckit_visit_options *options)
{
    ckit *kit = visit->kit;
    if (!options->agent)
        return letter_send(visit->role, visit->peer, "enter", NULL);
    return ckit_send(visit->role, visit->peer,
                     TERM(kit, "enter", ckit_string(kit, options->agent),
                          ckit_string(kit, options->role ? options->role : "visitor")));
}

ckit_visit *ckit_visit_host(ckit *kit, const char *host, const ckit_visit_options *options,
                            ckit_error *error)
{
    static const ckit_role_table calls = {.size = sizeof calls,
                                          .message = on_letter,
                                          .undelivered = on_undelivered,
                                          .destroy = on_destroy};
    ckit_visit *visit = allocate(kit, options, error);
    if (!visit)
        return NULL;
    snprintf(visit->peer, sizeof visit->peer, "%s", reception_name(kit, host));

    ckit_agent *guest = create_guest(visit, host);
    if (guest)
        visit->role =
            ckit_role_create(guest, &(ckit_role_options){.table = &calls, .context = visit});
    if (visit->role && enter(visit, options) == CKIT_OK) {
        ping(kit, visit);
        return visit;
    }
    *error = *ckit_last_error(kit);
    visit->table = NULL;
    if (!visit->role)
        free(visit);
    if (guest)
        ckit_agent_destroy(guest);
    return NULL;
}

/* ---- Either ---- */

ckit_status ckit_visit_call(ckit_visit *visit, const char *line)
{
    if (visit->role)
        return letter_send_bytes(visit->role, visit->peer, line, strlen(line));
    if (!visit->seat)
        return CKIT_INVALID;
    seat_read(visit->seat, line);
    return CKIT_OK;
}

/* A letter must be ground, so a pattern travels as text. */
ckit_status ckit_visit_survey(ckit_visit *visit, const ckit_term *pattern)
{
    if (visit->role)
        return letter_send(visit->role, visit->peer, "survey",
                           pattern ? ckit_text(visit->kit, pattern) : NULL);

    const ckit_term *records = logbook_read(&visit->reception->logbook, pattern);
    if (!records)
        return CKIT_LIMIT;
    visit->table->surveyed(records, visit->context);
    return CKIT_OK;
}

void ckit_visit_end(ckit_visit *visit)
{
    if (visit && visit->role) {
        visit->table = NULL;
        letter_send(visit->role, visit->peer, "leave", NULL);
        ckit_agent_destroy(ckit_role_agent(visit->role));
    } else if (visit) {
        seat_leave(visit->seat);
        free(visit);
    }
}
