/* Turns a cast into a collective commitment. Every round is one letter to each of the group and one
 * back. After round j everyone believes to depth j, and the leader, who has heard them all say so,
 * to one level more. Common belief would take rounds without end, so the dial stops them at k. */
#include "leader.h"

#include <stdlib.h>

static void end_round(undertaking *work);

/* ---- The facts ---- */

enum { UNDERTAKING, GENERAL, MUTUAL, COLLECTIVE, COMMITMENT, ATTITUDE_COUNT };

static void tell_attitudes(undertaking *work, const ckit_term *const *values)
{
    static const char *const names[] = {[GENERAL] = "general_intention",
                                        [MUTUAL] = "mutual_intention",
                                        [COLLECTIVE] = "collective_intention",
                                        [COMMITMENT] = "collective_commitment"};
    const ckit_term *group = work->leader->name;
    ckit_change changes[ATTITUDE_COUNT];
    for (size_t i = 0; i < ATTITUDE_COUNT; i++)
        changes[i] =
            (ckit_change){.key = names[i] ? TERM(kit_of(work), names[i], group, work->task)
                                          : undertaking_key(kit_of(work), group, work->serial),
                          .value = values[i]};
    ckit_update(sender_of(work), ATTITUDE_COUNT, changes);
}

void commitment_publish(undertaking *work)
{
    ckit *kit = kit_of(work);
    const ckit_term *values[ATTITUDE_COUNT] = {[UNDERTAKING] = conducting_vacancies(work)};
    if (work->phase > PROPOSING) {
        values[GENERAL] = ckit_bool(kit, true);
        values[MUTUAL] = ckit_int(kit, work->dial.depth);
    }
    if (work->phase > CONFIRMING)
        values[COLLECTIVE] = values[MUTUAL];
    if (work->phase > CONFIRMING && count_of(values[UNDERTAKING]) == 0)
        values[COMMITMENT] = ckit_string(kit, commitment_name(work->dial.commitment));
    tell_attitudes(work, values);
}

void commitment_dissolve(undertaking *work)
{
    if (sender_of(work))
        tell_attitudes(work, (const ckit_term *[ATTITUDE_COUNT]){0});
    for (size_t i = 0; i < work->fellow_count; i++)
        ckit_release(kit_of(work), work->fellows[i].name);
    free(work->fellows);
    work->fellows = NULL;
    work->fellow_count = 0;
}

/* ---- What each is told ---- */

/* The dial decides whose steps a teammate gets. `own` is its seat, or NULL. */
static const ckit_term *roles_known(undertaking *work, const seat *own)
{
    builder roles = {0};
    for (const seat *place = work->seats; place < work->seats + work->seat_count; place++)
        if (place == own || work->dial.commitment >= CKIT_COMMITMENT_WEAK)
            builder_add(&roles, item(seat_role(work, place), ROLE_NAME));
    if (work->dial.commitment == CKIT_COMMITMENT_STRONG)
        builder_add(&roles, ckit_string(kit_of(work), LEADER));
    return builder_finish(&roles, kit_of(work), NULL);
}

static const ckit_term *requirements(undertaking *work)
{
    ckit *kit = kit_of(work);
    builder needs = {0};
    for (size_t i = 0; work->dial.commitment >= CKIT_COMMITMENT_WEAK && i < work->seat_count; i++) {
        const ckit_term *role = seat_role(work, &work->seats[i]);
        builder_add(&needs, TERM(kit, word(item(role, ROLE_NAME)), item(role, ROLE_NEEDS)));
    }
    return builder_finish(&needs, kit, NULL);
}

static const ckit_term *brief_for(undertaking *work, const seat *own)
{
    ckit *kit = kit_of(work);
    const ckit_term *library = work->leader->library;
    const ckit_term *steps =
        ckit_plan_project(kit, item(work->plan, PLAN_STEPS), roles_known(work, own));
    return TERM(kit, "brief", work->task, ckit_int(kit, work->dial.depth),
                ckit_int(kit, work->show.priority), item(library, LIBRARY_FILE),
                library_actions_in(kit, library, steps), steps, requirements(work),
                quoted(kit, work->bindings));
}

/* ---- Rounds ---- */

static bool all_have_agreed(const undertaking *work)
{
    for (size_t i = 0; i < work->fellow_count; i++)
        if (!work->fellows[i].agreed)
            return false;
    return true;
}

/* The group goes on without one who is silent, unless that one has a role. */
static void on_round_late(ckit *kit, void *context)
{
    undertaking *work = context;
    for (size_t i = work->fellow_count; i-- > 0;) {
        fellow *each = &work->fellows[i];
        if (each->agreed)
            continue;
        if (seat_held_by(work, each->name)) {
            undertaking_regroup(work, word(formatted(kit, "%s does not answer", word(each->name))));
            return;
        }
        ckit_release(kit, each->name);
        *each = work->fellows[--work->fellow_count];
    }
    end_round(work);
}

static void begin_round(undertaking *work, enum phase phase, uint32_t level)
{
    ckit *kit = kit_of(work);
    const ckit_term *bystanders = phase == PROPOSING ? brief_for(work, NULL) : NULL;
    work->phase = phase;
    work->level = level;
    for (fellow *each = work->fellows; each < work->fellows + work->fellow_count; each++) {
        const seat *own = seat_held_by(work, each->name);
        each->agreed = false;
        if (phase == PROPOSING)
            SEND(sender_of(work), each->name, "propose", work->serial,
                 own ? brief_for(work, own) : bystanders);
        else
            SEND(sender_of(work), each->name, "confirm", work->serial, ckit_int(kit, level));
    }
    undertaking_set_timer(work, REPLY_PATIENCE, on_round_late);
}

void commitment_take_agreement(undertaking *work, const letter *said)
{
    if ((work->phase != PROPOSING && work->phase != CONFIRMING) ||
        number(said->fields[0]) != work->level)
        return;
    for (size_t i = 0; i < work->fellow_count; i++)
        work->fellows[i].agreed |= same(work->fellows[i].name, said->from);
    if (all_have_agreed(work))
        end_round(work);
}

/* ---- Bilateral commitments ---- */

static void on_part_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    undertaking *work;
    seat *place = seat_requested(context, report->id, &work);
    if (place)
        conducting_vacate(work, place,
                          report->reason ? report->reason : ckit_outcome_name(report->outcome));
}

static void on_parts_late(ckit *kit, void *context)
{
    undertaking *work = context;
    const seat *place = work->seats;
    while (place->ready)
        place++;
    undertaking_regroup(work, word(formatted(kit, "%s is not free", word(place->holder))));
}

/* A borrowed teammate works at the lowest priority, so any work of the lender's displaces it. The
 * others do not serve the leader's instruction, or its end would cancel parts that are done. */
static void order_parts(undertaking *work)
{
    work->phase = COMMITTING;
    commitment_publish(work);
    for (seat *place = work->seats; place < work->seats + work->seat_count; place++) {
        ckit_act_options options = {
            .priority = place->borrowed ? CKIT_MIN_PRIORITY : work->show.priority,
            .actuator = word(place->holder),
            .once = true,
        };
        place->ordered = true;
        place->request = ckit_act(sender_of(work), seat_task(work, place), &options, on_part_report,
                                  work->leader);
    }
    undertaking_set_timer(work, REPLY_PATIENCE, on_parts_late);
}

void commitment_take_readiness(undertaking *work, const letter *said)
{
    seat *place = seat_named(work, said->fields[0]);
    if (!place || place->ready || !same(place->holder, said->from) || work->phase < COMMITTING)
        return;
    place->ready = true;
    if (work->phase >= PERFORMING) {
        conducting_resume(work, place);
        return;
    }
    for (size_t i = 0; i < work->seat_count; i++)
        if (!work->seats[i].ready)
            return;
    begin_round(work, CONFIRMING, 1);
}

static void end_round(undertaking *work)
{
    if (work->phase == PROPOSING)
        order_parts(work);
    else if (work->level < work->dial.depth)
        begin_round(work, CONFIRMING, work->level + 1);
    else
        conducting_begin(work);
}

void commitment_form(undertaking *work)
{
    const ckit_term *members = casting_members(work);
    work->fellows = calloc(count_of(members) + work->seat_count, sizeof(fellow));
    if (!work->fellows) {
        undertaking_end(work, CKIT_FAILED, "out of memory");
        return;
    }
    for (size_t i = 0; i < count_of(members); i++)
        work->fellows[work->fellow_count++].name = ckit_keep(item(members, i));
    for (size_t i = 0; i < work->seat_count; i++)
        if (!contains(members, work->seats[i].holder))
            work->fellows[work->fellow_count++].name = ckit_keep(work->seats[i].holder);
    begin_round(work, PROPOSING, 0);
}
