/* The life of an undertaking, and its seats. */
#include "leader.h"

#include <stdlib.h>

#define FIRST_REST CKIT_SECONDS(1) /* between surveys; it doubles */
#define LONGEST_REST CKIT_SECONDS(8)

/* ---- Finding ---- */

undertaking *undertaking_claim(const leader *self, ckit_id request)
{
    undertaking *work = self->undertakings;
    while (work && work->awaited != request)
        work = work->next;
    if (work)
        work->awaited = 0;
    return work;
}

undertaking *undertaking_numbered(const leader *self, int64_t serial)
{
    undertaking *work = self->undertakings;
    while (work && work->serial != serial)
        work = work->next;
    return work;
}

undertaking *undertaking_caller(const undertaking *work)
{
    return work->caller ? work->caller->show->owner : NULL;
}

/* ---- Seats ---- */

const ckit_term *seat_role(const undertaking *work, const seat *place)
{
    return item(item(work->plan, PLAN_ROLES), (size_t)(place - work->seats));
}

seat *seat_named(undertaking *work, const ckit_term *role)
{
    for (seat *place = work->seats; place < work->seats + work->seat_count; place++)
        if (same(item(seat_role(work, place), ROLE_NAME), role))
            return place;
    return NULL;
}

seat *seat_held_by(undertaking *work, const ckit_term *agent)
{
    for (seat *place = work->seats; place < work->seats + work->seat_count; place++)
        if (same(place->holder, agent))
            return place;
    return NULL;
}

seat *seat_requested(const leader *self, ckit_id request, undertaking **work)
{
    for (*work = self->undertakings; *work; *work = (*work)->next)
        for (size_t i = 0; i < (*work)->seat_count; i++)
            if ((*work)->seats[i].request == request)
                return &(*work)->seats[i];
    return NULL;
}

const ckit_term *seat_task(const undertaking *work, const seat *place)
{
    return TERM(kit_of(work), "play", place->holder, item(seat_role(work, place), ROLE_NAME),
                work->leader->name, work->task);
}

void seat_fill(undertaking *work, seat *place, const ckit_term *holder, const ckit_term *bindings)
{
    ckit *kit = kit_of(work);
    assign(kit, &place->holder, holder);
    assign(kit, &place->bindings, bindings);
    builder cast = {0};
    for (size_t i = 0; i < work->seat_count; i++)
        if (work->seats[i].bindings)
            builder_add_all(&cast, work->seats[i].bindings);
    assign(kit, &work->show.cast, builder_finish(&cast, kit, NULL));
}

/* Its bindings stay, since other roles' steps may use them. */
void seat_clear(undertaking *work, seat *place)
{
    if (place->request)
        ckit_cancel(kit_of(work), place->request);
    assign(kit_of(work), &place->holder, NULL);
    *place = (seat){.bindings = place->bindings, .reason = place->reason};
}

int32_t seated_priority(const leader *self, const ckit_term *agent)
{
    for (undertaking *work = self->undertakings; work; work = work->next)
        if (seat_held_by(work, agent))
            return work->show.priority;
    return CKIT_IDLE;
}

const ckit_term *teammates_among(ckit *kit, const ckit_actuator *actuators, size_t count)
{
    builder names = {0};
    for (size_t a = 0; a < count; a++)
        for (size_t i = 0; i < count_of(actuators[a].offers); i++) {
            const ckit_term *offer = item(actuators[a].offers, i);
            if (is_word(offer, "play") &&
                is_word(item(offer, PLAY_TEAMMATE), actuators[a].candidate.name))
                builder_add(&names, item(offer, PLAY_TEAMMATE));
        }
    return builder_finish(&names, kit, NULL);
}

/* ---- Waiting ---- */

static void set_timer(undertaking *work, ckit_time delay, bool background, ckit_timer_fn fn)
{
    ckit_timer_options options = {.role = sender_of(work), .background = background};
    if (work->timer)
        ckit_cancel(kit_of(work), work->timer);
    work->timer = fn ? ckit_after(kit_of(work), delay, &options, fn, work) : 0;
}

void undertaking_set_timer(undertaking *work, ckit_time delay, ckit_timer_fn fn)
{
    set_timer(work, delay, false, fn);
}

void undertaking_await(undertaking *work, ckit_id request)
{
    work->awaited = request;
    if (!request)
        undertaking_end(work, CKIT_FAILED, ckit_last_error(kit_of(work))->message);
}

static bool is_called_by(const undertaking *work, const undertaking *other)
{
    while (work && work != other)
        work = undertaking_caller(work);
    return work != NULL;
}

/* Whether some teammates will be free again without this undertaking's getting any further. */
static bool stands_in_line(const undertaking *work)
{
    for (const undertaking *other = work->leader->undertakings; other; other = other->next)
        if (other->seat_count > 0 && other->phase >= PERFORMING && !is_called_by(work, other))
            return true;
    return false;
}

void undertaking_regroup(undertaking *work, const char *reason)
{
    ckit_time now = ckit_now(kit_of(work));
    bool in_line = stands_in_line(work);
    if (in_line)
        work->waiting_since = now;
    if (now - work->waiting_since >= work->leader->patience) {
        undertaking_end(work, CKIT_FAILED, reason);
        return;
    }
    undertaking_disband(work);
    work->phase = WAITING;
    set_timer(work, work->rest, in_line, casting_survey);
    work->rest = work->rest < LONGEST_REST ? 2 * work->rest : work->rest;
}

/* A survey that is under way may have been answered before the teammates were free. */
static void wake_those_in_line(leader *self)
{
    for (undertaking *work = self->undertakings; work; work = work->next) {
        if (work->phase > WAITING)
            continue;
        work->phase = WAITING;
        work->awaited = 0;
        work->rest = FIRST_REST;
        work->waiting_since = ckit_now(self->stage.kit);
        undertaking_set_timer(work, 0, casting_survey);
    }
}

/* ---- Attempts ---- */

void undertaking_attempt(undertaking *work)
{
    if (work->seat_count == 0) { /* a leader that acts alone has nobody to agree with */
        conducting_begin(work);
        return;
    }
    work->serial = ++work->leader->last_serial;
    work->dial = work->leader->dial;
    work->lender = 0;
    work->phase = BORROWING;
    commitment_publish(work);
    lending_borrow(work);
}

void undertaking_disband(undertaking *work)
{
    ckit *kit = kit_of(work);
    if (work->serial)
        commitment_dissolve(work);
    for (seat *place = work->seats; place < work->seats + work->seat_count; place++) {
        seat_clear(work, place);
        assign(kit, &place->bindings, NULL);
        assign(kit, &place->reason, NULL);
    }
    undertaking_set_timer(work, 0, NULL);
    work->seat_count = 0;
    work->serial = 0;
    work->awaited = 0;
}

/* ---- Beginning and ending ---- */

bool undertaking_begin(leader *self, const ckit_term *task, const ckit_instruction *instruction,
                       strand *caller)
{
    undertaking *work = malloc(sizeof *work), **link = &self->undertakings;
    if (!work)
        return false;
    int32_t priority = caller ? caller->show->priority : instruction->priority;
    while (*link && (*link)->show.priority >= priority)
        link = &(*link)->next;
    *work = (undertaking){.next = *link,
                          .leader = self,
                          .task = ckit_keep(task),
                          .instruction = caller ? 0 : instruction->id,
                          .caller = caller,
                          .waiting_since = ckit_now(self->stage.kit),
                          .rest = FIRST_REST,
                          .show = {.stage = &self->stage,
                                   .serves = caller ? caller->show->serves : instruction->id,
                                   .priority = priority,
                                   .owner = work}};
    *link = work;
    undertaking_set_timer(work, 0, casting_survey);
    return true;
}

static undertaking *first_called_by(const undertaking *work)
{
    undertaking *other = work->leader->undertakings;
    while (other && undertaking_caller(other) != work)
        other = other->next;
    return other;
}

void undertaking_discard(undertaking *work)
{
    ckit *kit = kit_of(work);
    leader *self = work->leader;
    bool frees_teammates = work->seat_count > 0;
    for (undertaking *called; (called = first_called_by(work));)
        undertaking_discard(called);
    undertaking **link = &self->undertakings;
    while (*link && *link != work)
        link = &(*link)->next;
    *link = work->next;

    performance_stop(&work->show);
    undertaking_disband(work);
    casting_free(work);
    if (work->deadline)
        ckit_cancel(kit, work->deadline);
    const ckit_term *kept[] = {work->task, work->bindings, work->show.cast, work->show.role};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        ckit_release(kit, kept[i]);
    free(work);
    if (frees_teammates && self->stage.role)
        wake_those_in_line(self);
}

void undertaking_end(undertaking *work, ckit_outcome outcome, const char *reason)
{
    ckit *kit = kit_of(work);
    ckit_role *role = sender_of(work);
    strand *caller = work->caller;
    ckit_id instruction = work->instruction;
    const ckit_term *why = ckit_string(kit, reason ? reason : "");
    if (caller && outcome != CKIT_DONE)
        ckit_note(kit, ckit_role_agent(role), "abandoned", LIST(kit, work->task, why));
    for (size_t i = 0; outcome == CKIT_DONE && i < work->seat_count; i++)
        if (work->seats[i].ordered) /* it is not cancelled, but ends on seeing that this has */
            work->seats[i].request = 0;
    undertaking_discard(work);
    if (!caller)
        ckit_finish(role, instruction, outcome, NULL, reason ? word(why) : NULL);
    else if (outcome == CKIT_DONE)
        strand_acted(caller);
    else
        strand_end(caller, outcome, word(why));
}
