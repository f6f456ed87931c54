/* A host's end of visits. Its links decide who may speak to it, so it asks for nothing more. */
#include "reception.h"

#include "letter.h"
#include "seat.h"

#include <stdlib.h>
#include <string.h>

struct guest {
    ckit_reception *reception;
    struct seat *seat; /* NULL if it only surveys */
    ckit_id ping;      /* a timer */
    bool cut_off;      /* a letter to it could not be sent, so it would wait for ever */
    UT_hash_handle hh;
    char name[];
};

static struct guest *find_guest(const ckit_reception *reception, const char *name)
{
    struct guest *guest;
    HASH_FIND_STR(reception->guests, name, guest);
    return guest;
}

static void show_out(struct guest *guest, const char *reason)
{
    ckit_reception *reception = guest->reception;
    if (reason && ckit_role_agent(reception->role))
        letter_send(reception->role, guest->name, "ended", reason);
    ckit_cancel(reception->kit, guest->ping);
    seat_leave(guest->seat);
    HASH_DEL(reception->guests, guest);
    free(guest);
}

static void ping(ckit *kit, void *context)
{
    struct guest *guest = context;
    ckit_timer_options options = {.role = guest->reception->role, .background = true};
    if (guest->cut_off || letter_send(options.role, guest->name, "ping", NULL) != CKIT_OK)
        show_out(guest, "the visitor did not keep up with its replies");
    else
        guest->ping = ckit_after(kit, PING_INTERVAL, &options, ping, guest);
}

static void on_reply(const char *bytes, size_t size, void *context)
{
    struct guest *guest = context;
    if (!guest->cut_off)
        guest->cut_off =
            letter_send_bytes(guest->reception->role, guest->name, bytes, size) != CKIT_OK;
}

static void on_seat_gone(const char *reason, void *context)
{
    struct guest *guest = context;
    guest->seat = NULL;
    show_out(guest, reason);
}

static struct guest *sign_in(ckit_reception *reception, const char *name)
{
    size_t size = strlen(name) + 1;
    struct guest *guest =
        HASH_COUNT(reception->guests) < CKIT_MAX_GUESTS ? calloc(1, sizeof *guest + size) : NULL;
    if (!guest)
        return NULL;
    guest->reception = reception;
    memcpy(guest->name, name, size);
    HASH_ADD_STR(reception->guests, name, guest);
    if (guest->hh.tbl)
        return guest;
    free(guest);
    return NULL;
}

static void welcome(ckit_reception *reception, const char *name, const ckit_term *letter)
{
    static const ckit_visit_table calls = {
        .size = sizeof calls, .receive = on_reply, .ended = on_seat_gone};
    struct guest *guest = sign_in(reception, name);
    ckit_error error;

    if (!guest) {
        letter_send(reception->role, name, "ended", "it has no room for another visitor");
        return;
    }
    if (ckit_arity(letter) > 0) {
        ckit_visit_options options = {letter_text(letter, 0), letter_text(letter, 1), &calls,
                                      guest};
        guest->seat = seat_take(reception->mission, &options, &error);
    }
    if (ckit_arity(letter) > 0 && !guest->seat)
        show_out(guest, error.message);
    else
        ping(reception->kit, guest);
}

static void answer_survey(struct guest *guest, const char *pattern_text)
{
    ckit_reception *reception = guest->reception;
    ckit *kit = reception->kit;
    const ckit_term *pattern = pattern_text ? ckit_parse(kit, pattern_text) : NULL;
    const ckit_term *records = logbook_read(&reception->logbook, pattern);

    if (ckit_send(reception->role, guest->name, TERM(kit, "records", records)) != CKIT_OK)
        show_out(guest, "its records could not be sent");
}

static bool on_letter(ckit_role *role, const char *from, const ckit_term *letter, void *context)
{
    (void)role;
    ckit_reception *reception = context;
    struct guest *guest = find_guest(reception, from);

    if (!guest && (letter_is(letter, "enter", 0) || letter_is(letter, "enter", 2)))
        welcome(reception, from, letter);
    else if (guest && guest->seat && letter_is(letter, "bytes", 1))
        seat_read(guest->seat, letter_text(letter, 0));
    else if (guest && (letter_is(letter, "survey", 0) || letter_is(letter, "survey", 1)))
        answer_survey(guest, ckit_arity(letter) ? letter_text(letter, 0) : NULL);
    else if (guest && letter_is(letter, "leave", 0))
        show_out(guest, NULL);
    else
        return guest && letter_is(letter, "ping", 0);
    return true;
}

static void on_undelivered(ckit_role *role, const char *to, const ckit_term *letter,
                           const char *reason, void *context)
{
    (void)role, (void)letter, (void)reason;
    struct guest *guest = find_guest(context, to);
    if (guest)
        show_out(guest, NULL);
}

static void on_destroy(void *context)
{
    ckit_reception *reception = context;
    struct guest *guest, *next;
    HASH_ITER(hh, reception->guests, guest, next)
    show_out(guest, NULL);
}

ckit_reception *ckit_reception_create(ckit *kit, ckit_mission *mission)
{
    static const ckit_role_table calls = {.size = sizeof calls,
                                          .message = on_letter,
                                          .undelivered = on_undelivered,
                                          .destroy = on_destroy};
    const char *host = ckit_mission_host(mission);
    ckit_agent *agent = host ? ckit_agent_create(kit, reception_name(kit, host), NULL) : NULL;
    ckit_reception *reception = agent || !host ? calloc(1, sizeof *reception) : NULL;

    if (!reception)
        return NULL;
    *reception = (ckit_reception){.kit = kit, .mission = mission};
    if (agent)
        reception->role =
            ckit_role_create(agent, &(ckit_role_options){.table = &calls, .context = reception});
    if (agent && !reception->role) {
        free(reception);
        return NULL;
    }
    /* If this runs out of memory the kit has stopped, which its next call will say. */
    logbook_open(&reception->logbook, kit);
    return reception;
}

void ckit_reception_free(ckit_reception *reception)
{
    if (reception)
        logbook_free(&reception->logbook);
    free(reception);
}
