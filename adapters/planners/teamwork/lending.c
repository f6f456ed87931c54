/* Lending between leaders. A teammate on loan joins the borrower and stays in the lender, whose own
 * work then displaces the borrower's by the kit's ordinary rule. One that a superior orders to be
 * lent leaves the lender, so that neither side can undo it. */
#include "leader.h"

#include <stdlib.h>

/* A borrower's request that is being looked into, or an order from above that is in force. */
typedef struct favour {
    struct favour *next;
    ckit_id id; /* of the question that it awaits, or of the order */
    int64_t serial;
    const ckit_term *borrower;
    const ckit_term *role, *able; /* of a request */
    const ckit_term *teammate;    /* of an order */
} favour;

static favour *add_favour(leader *self, const ckit_term *borrower)
{
    favour *added = malloc(sizeof *added);
    if (added) {
        *added = (favour){.next = self->favours, .borrower = ckit_keep(borrower)};
        self->favours = added;
    }
    return added;
}

static favour *find_favour(const leader *self, ckit_id id)
{
    favour *found = self->favours;
    while (found && found->id != id)
        found = found->next;
    return found;
}

static void remove_favour(leader *self, favour *removed)
{
    favour **link = &self->favours;
    while (*link != removed)
        link = &(*link)->next;
    *link = removed->next;
    const ckit_term *kept[] = {removed->borrower, removed->role, removed->able, removed->teammate};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        ckit_release(self->stage.kit, kept[i]);
    free(removed);
}

void lending_free(leader *self)
{
    while (self->favours)
        remove_favour(self, self->favours);
}

/* ---- Borrowing: one role at a time, from each lender in turn ---- */

static seat *first_empty(undertaking *work)
{
    for (seat *place = work->seats; place < work->seats + work->seat_count; place++)
        if (!place->holder)
            return place;
    return NULL;
}

static void try_next_lender(ckit *kit, void *context)
{
    (void)kit;
    undertaking *work = context;
    work->lender++;
    lending_borrow(work);
}

void lending_borrow(undertaking *work)
{
    ckit *kit = kit_of(work);
    const seat *place = first_empty(work);
    const ckit_term *lender = item(work->leader->lenders, work->lender);
    if (!place) {
        commitment_form(work);
    } else if (!lender) {
        casting_go_without_help(work);
    } else {
        const ckit_term *role = seat_role(work, place);
        SEND(sender_of(work), lender, "borrow", work->serial, item(role, ROLE_NAME),
             quoted(kit, instance(kit, item(role, ROLE_NEEDS), work->bindings)));
        undertaking_set_timer(work, REPLY_PATIENCE, try_next_lender);
    }
}

static void take_arrival(leader *self, const letter *said)
{
    undertaking *work = undertaking_numbered(self, said->serial);
    seat *place = work && work->phase == BORROWING ? seat_named(work, said->fields[0]) : NULL;
    if (!place || place->holder) {
        letter_send(self->stage.role, said->from, "dismiss", said->serial, 0, NULL);
        return;
    }
    seat_fill(work, place, said->from, unquoted(self->stage.kit, said->fields[1]));
    place->borrowed = true;
    work->lender = 0;
    lending_borrow(work);
}

/* ---- Lending ---- */

static void decline(leader *self, favour *request)
{
    letter_send(self->stage.role, request->borrower, "declined", request->serial, 0, NULL);
    remove_favour(self, request);
}

static void on_members(leader *self, ckit_id id, const ckit_actuator *actuators, size_t count)
{
    ckit *kit = self->stage.kit;
    favour *request = find_favour(self, id);
    const ckit_term *members = teammates_among(kit, actuators, count);
    for (size_t i = 0; i < count_of(request->able); i++) {
        const ckit_term *bindings = item(request->able, i);
        const ckit_term *agent = ckit_bound(bindings, word(request->role));
        if (contains(members, agent) && !same(agent, request->borrower) &&
            seated_priority(self, agent) == CKIT_IDLE) {
            SEND(self->stage.role, agent, "help", request->serial, request->role,
                 quoted(kit, bindings), request->borrower);
            remove_favour(self, request);
            return;
        }
    }
    decline(self, request);
}

static void on_able(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    favour *request = find_favour(context, answer->id);
    request->able = ckit_keep(solutions_of(kit, answer));
    request->id = leader_list_actuators(context, NULL, on_members);
    if (!request->id)
        decline(context, request);
}

static void take_request(leader *self, const letter *said)
{
    ckit *kit = self->stage.kit;
    const char *role = word(said->fields[0]);
    favour *request = add_favour(self, said->from);
    if (!request)
        return;
    request->serial = said->serial;
    request->role = ckit_keep(said->fields[0]);
    const ckit_term *spare = formatted(kit, "%s and not intends(?%s, _) and not lent(?%s, _, _)",
                                       word(said->fields[1]), role, role);
    request->id = ckit_ask(self->stage.role, unquoted(kit, spare),
                           &(ckit_ask_options){.fresh = true}, on_able, self);
    if (!request->id)
        decline(self, request);
}

/* ---- Orders from above: lend(LENDER, TEAMMATE, BORROWER) ---- */

void lending_obey(leader *self, const ckit_instruction *order)
{
    ckit_role *role = self->stage.role;
    favour *added = add_favour(self, item(order->task, 2));
    if (!added) {
        ckit_finish(role, order->id, CKIT_FAILED, NULL, "out of memory");
        return;
    }
    added->id = order->id;
    added->teammate = ckit_keep(item(order->task, 1));
    if (!SEND(role, added->teammate, "transfer", (int64_t)order->id, added->borrower)) {
        remove_favour(self, added);
        ckit_finish(role, order->id, CKIT_FAILED, NULL, ckit_last_error(self->stage.kit)->message);
    }
}

void lending_revoke(leader *self, ckit_id order)
{
    favour *found = find_favour(self, order);
    if (found) {
        SEND(self->stage.role, found->teammate, "restore", (int64_t)order, found->borrower);
        remove_favour(self, found);
    }
}

static void take_refusal(leader *self, const letter *said)
{
    favour *order = find_favour(self, (ckit_id)said->serial);
    if (!order || !same(order->teammate, said->from))
        return;
    ckit_finish(self->stage.role, order->id, CKIT_FAILED, NULL, word(said->fields[0]));
    remove_favour(self, order);
}

bool lending_take_letter(leader *self, const letter *said)
{
    undertaking *work = undertaking_numbered(self, said->serial);
    if (is_word(said->verb, "borrow"))
        take_request(self, said);
    else if (is_word(said->verb, "arrived"))
        take_arrival(self, said);
    else if (is_word(said->verb, "unmoved"))
        take_refusal(self, said);
    else if (!is_word(said->verb, "declined"))
        return false;
    else if (work && work->phase == BORROWING)
        try_next_lender(self->stage.kit, work);
    return true;
}
