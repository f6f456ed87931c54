/* Runs a plan at its leader. The leader does its own steps and keeps the order between roles. Each
 * stretch that is all one teammate's is cued by its lines, and that teammate runs it from its own
 * projection. A cue stays open until it is performed, so one who steps in begins it afresh. */
#include "leader.h"

#include <math.h>

#define UNEXPLAINED "it no longer intends its part"

/* ---- Cues ---- */

static bool is_cue_of(const undertaking *work, const strand *running, const seat *place)
{
    return running->show == &work->show && running->cue != 0 &&
           same(steps_sole_role(running->steps), item(seat_role(work, place), ROLE_NAME));
}

static void send_cue(undertaking *work, const seat *place, const strand *stretch)
{
    ckit *kit = kit_of(work);
    line_range lines = steps_lines(stretch->steps);
    SEND(sender_of(work), place->holder, "cue", work->serial,
         item(seat_role(work, place), ROLE_NAME), ckit_int(kit, stretch->cue),
         ckit_int(kit, lines.first), ckit_int(kit, lines.last),
         quoted(kit, strand_bindings(stretch)));
}

void conducting_take_performed(undertaking *work, const letter *said)
{
    const seat *place = seat_held_by(work, said->from);
    for (strand *running = work->leader->stage.strands; place && running; running = running->next)
        if (running->cue == number(said->fields[0]) && is_cue_of(work, running, place)) {
            strand_end(running, CKIT_DONE, NULL);
            return;
        }
}

/* ---- Vacancies ---- */

/* One who leaves with nothing more to do is not missed. */
static bool is_missed(const undertaking *work, const seat *place)
{
    const strand *running = place->ready ? NULL : work->leader->stage.strands;
    while (running && !is_cue_of(work, running, place))
        running = running->next;
    return running != NULL;
}

static const seat *first_missed(const undertaking *work)
{
    for (const seat *place = work->seats; place < work->seats + work->seat_count; place++)
        if (is_missed(work, place))
            return place;
    return NULL;
}

const ckit_term *conducting_vacancies(undertaking *work)
{
    builder roles = {0};
    for (const seat *place = work->seats; place < work->seats + work->seat_count; place++)
        if (!place->holder && is_missed(work, place))
            builder_add(&roles, item(seat_role(work, place), ROLE_NAME));
    return builder_finish(&roles, kit_of(work), NULL);
}

static void on_nobody_stepped_in(ckit *kit, void *context)
{
    undertaking *work = context;
    undertaking_end(
        work, CKIT_FAILED,
        word(formatted(kit, "%s, and nobody stepped in", word(first_missed(work)->reason))));
}

/* The leader only makes a vacancy known. Under team commitment nobody could act on that. */
static void review_vacancies(undertaking *work)
{
    const seat *missed = first_missed(work);
    if (missed && work->dial.commitment == CKIT_COMMITMENT_TEAM) {
        undertaking_end(work, CKIT_FAILED, word(missed->reason));
        return;
    }
    commitment_publish(work);
    if (!missed || !work->timer)
        undertaking_set_timer(work, work->leader->patience, missed ? on_nobody_stepped_in : NULL);
}

static const ckit_term *excuse(const undertaking *work, const seat *place, const ckit_term *player,
                               const char *reason)
{
    return formatted(kit_of(work), "%s dropped the role %s: %s", word(player),
                     word(item(seat_role(work, place), ROLE_NAME)), reason);
}

void conducting_vacate(undertaking *work, seat *place, const char *reason)
{
    assign(kit_of(work), &place->reason, excuse(work, place, place->holder, reason));
    if (work->phase < PERFORMING) {
        undertaking_regroup(work, word(place->reason));
        return;
    }
    seat_clear(work, place);
    review_vacancies(work);
}

/* The end of a volunteer's intention may be seen before the letter that gives its cause. */
void conducting_take_drop(undertaking *work, const letter *said)
{
    seat *place = seat_named(work, said->fields[0]);
    const char *reason = word(said->fields[1]);
    if (place && same(place->holder, said->from))
        conducting_vacate(work, place, reason);
    else if (place && same(place->reason, excuse(work, place, said->from, UNEXPLAINED)))
        assign(kit_of(work), &place->reason, excuse(work, place, said->from, reason));
}

void conducting_take_volunteer(undertaking *work, const letter *said)
{
    const ckit_term *role = said->fields[0], *bindings = said->fields[1];
    seat *place = seat_named(work, role);
    if (!place || place->holder || work->phase != PERFORMING ||
        seated_priority(work->leader, said->from) != CKIT_IDLE) {
        letter_send(sender_of(work), said->from, "needless", work->serial, 0, NULL);
        return;
    }
    seat_fill(work, place, said->from, unquoted(kit_of(work), bindings));
    SEND(sender_of(work), said->from, "welcome", work->serial, role, bindings);
    commitment_publish(work);
}

static void on_intention(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    undertaking *work;
    seat *place = answer->truth == CKIT_FALSE ? seat_requested(context, answer->id, &work) : NULL;
    if (place)
        conducting_vacate(work, place, UNEXPLAINED);
}

/* The part is the teammate's own goal, so no report will come if it is lost. */
void conducting_resume(undertaking *work, seat *place)
{
    const ckit_term *intends = TERM(kit_of(work), "intends", place->holder, seat_task(work, place));
    place->request = ckit_watch(sender_of(work), intends, NULL, on_intention, work->leader);
    for (const strand *running = work->leader->stage.strands; running; running = running->next)
        if (is_cue_of(work, running, place))
            send_cue(work, place, running);
    review_vacancies(work);
}

/* ---- The performance ---- */

static void hand_over(performance *show, strand *stretch, const ckit_term *role)
{
    undertaking *work = show->owner;
    const seat *place = seat_named(work, role);
    stretch->cue = ++work->leader->last_serial;
    if (place->ready)
        send_cue(work, place, stretch);
    else
        review_vacancies(work);
}

static bool call(performance *show, strand *step, const ckit_term *task)
{
    const undertaking *work = show->owner;
    leader *self = work->leader;
    ckit *kit = self->stage.kit;
    if (!library_has_plan_for(kit, self->library, task))
        return false;
    unsigned calls = 0, under_way = 0;
    for (; work; work = undertaking_caller(work))
        calls++;
    for (work = self->undertakings; work; work = work->next)
        under_way++;
    if (calls >= CKIT_MAX_PLAN_CALLS)
        strand_end(step, CKIT_FAILED,
                   word(formatted(kit, "plans can call one another at most %d deep",
                                  CKIT_MAX_PLAN_CALLS)));
    else if (under_way >= CKIT_MAX_PLANS_UNDER_WAY)
        strand_end(step, CKIT_FAILED,
                   word(formatted(kit, "a leader can have at most %d plans under way",
                                  CKIT_MAX_PLANS_UNDER_WAY)));
    else if (!undertaking_begin(self, task, NULL, step))
        strand_end(step, CKIT_FAILED, "out of memory");
    return true;
}

static void on_verified(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    undertaking *work = undertaking_claim(context, answer->id);
    if (work && answer->truth == CKIT_TRUE)
        undertaking_end(work, CKIT_DONE, NULL);
    else if (work)
        undertaking_end(
            work, CKIT_FAILED,
            word(formatted(kit, "the plan %s ran, but did not achieve %s",
                           word(item(work->plan, PLAN_NAME)), ckit_text(kit, answer->condition))));
}

static void ended(performance *show, int64_t cue, ckit_outcome outcome, const char *reason)
{
    (void)cue;
    undertaking *work = show->owner;
    ckit *kit = kit_of(work);
    const ckit_term *achieves = item(work->plan, PLAN_ACHIEVES);
    if (outcome != CKIT_DONE || !*word(achieves)) {
        undertaking_end(work, outcome == CKIT_DONE ? CKIT_DONE : CKIT_FAILED, reason);
        return;
    }
    work->phase = VERIFYING;
    undertaking_await(work,
                      ckit_ask(sender_of(work),
                               instance(kit, achieves, joined(kit, work->bindings, show->cast)),
                               &(ckit_ask_options){.fresh = true}, on_verified, work->leader));
}

static void on_overdue(ckit *kit, void *context)
{
    undertaking *work = context;
    undertaking_end(work, CKIT_FAILED,
                    word(formatted(kit, "the plan %s did not end within its time",
                                   word(item(work->plan, PLAN_NAME)))));
}

/* [TASK, plan(NAME), ROLE(AGENT), ..., cost(SECONDS)], or only the task if it has no roles. */
static const ckit_term *announcement(const undertaking *work)
{
    ckit *kit = kit_of(work);
    if (work->seat_count == 0)
        return work->task;
    builder fields = {0};
    builder_add(&fields, work->task);
    builder_add(&fields, TERM(kit, "plan", item(work->plan, PLAN_NAME)));
    for (const seat *place = work->seats; place < work->seats + work->seat_count; place++)
        builder_add(&fields,
                    TERM(kit, word(item(seat_role(work, place), ROLE_NAME)), place->holder));
    builder_add(&fields, TERM(kit, "cost", ckit_float(kit, round(10 * work->cost) / 10)));
    return builder_finish(&fields, kit, NULL);
}

void conducting_begin(undertaking *work)
{
    ckit *kit = kit_of(work);
    performance *show = &work->show;
    show->role = ckit_keep(ckit_string(kit, LEADER));
    show->leader = work->leader->name;
    show->file = item(work->leader->library, LIBRARY_FILE);
    show->actions = item(work->leader->library, LIBRARY_ACTIONS);
    show->ended = ended;
    show->hand_over = hand_over;
    show->call = call;
    work->phase = PERFORMING;
    undertaking_set_timer(work, 0, NULL);
    if (work->serial)
        commitment_publish(work);
    ckit_time within = number(item(work->plan, PLAN_WITHIN));
    if (within > 0)
        work->deadline = ckit_after(kit, within, &(ckit_timer_options){.role = sender_of(work)},
                                    on_overdue, work);
    ckit_note(kit, ckit_role_agent(sender_of(work)), "began", announcement(work));
    performance_begin(show, item(work->plan, PLAN_STEPS), work->bindings, 0);
}
