/* Who does what, worked out in one place from everybody's bids. It ranks with ckit_rank(), group by
 * group, and so comes to what the mission's groups would have chosen. */
#include "teams/team.h"

#include <stdlib.h>

#define EACH_MEMBER(member, unit)                       \
    for (const struct unit *(member) = (unit)->members; \
         (member) < (unit)->members + (unit)->count; (member)++)

static bool is_individual(const struct unit *unit)
{
    return !unit->members;
}

static struct seat *seat_of(const struct work *work, const struct unit *unit)
{
    return &work->table->circle->plan[unit->seat];
}

static bool is_top(const struct work *work, const struct unit *unit)
{
    return unit == &work->table->circle->top;
}

static bool is_named(const struct unit *unit, const char *name)
{
    return name && strcmp(unit->node->name, name) == 0;
}

static ckit_team team_for(const struct work *work, const struct unit *unit)
{
    const ckit_goal_options *goal = &work->order->options;
    ckit_team team = {1, 1};

    for (const struct ability *rule = unit->node->abilities; rule; rule = rule->next)
        if (strcmp(ckit_name(rule->pattern), ckit_name(work->task)) == 0)
            team = rule->team;
    if (is_top(work, unit) && (goal->form.min || goal->act.actuator))
        team = goal->form.min ? goal->form : (ckit_team){1, 1};
    if (team.min == CKIT_ALL)
        team.min = unit->count ? unit->count : 1;
    return team;
}

/* Whether somebody in it is doing the work, or has done its part. */
static bool is_engaged(const struct work *work, const struct unit *unit)
{
    if (is_individual(unit))
        return seat_of(work, unit)->held == work || work->stakes[unit->seat].finished;
    EACH_MEMBER (member, unit)
        if (is_engaged(work, member))
            return true;
    return false;
}

static size_t count_engaged(const struct work *work, const struct unit *unit)
{
    size_t count = 0;

    EACH_MEMBER (member, unit)
        count += is_engaged(work, member);
    return count;
}

/* ---- Ranking ---- */

static size_t rank_members(const struct work *work, const struct unit *unit);

/* A group is as busy as the busiest member that it would use, and as cheap as the cheapest. */
static bool weigh(const struct work *work, const struct unit *unit, ckit_candidate *candidate)
{
    *candidate = (ckit_candidate){.name = unit->node->name, .displaces = CKIT_IDLE};
    if (is_individual(unit)) {
        const struct stake *stake = &work->stakes[unit->seat];

        candidate->displaces = seat_of(work, unit)->level;
        candidate->priced = stake->quote == PRICED;
        candidate->price = stake->price;
        return stake->quote != REFUSES;
    }

    size_t needed = team_for(work, unit).min;

    if (rank_members(work, unit) < needed)
        return false;
    for (size_t i = 0; i < needed; i++) {
        const ckit_candidate *used = &unit->choices[i].candidate;

        if (used->displaces > candidate->displaces)
            candidate->displaces = used->displaces;
        if (used->priced && (!candidate->priced || used->price < candidate->price)) {
            candidate->priced = true;
            candidate->price = used->price;
        }
    }
    return true;
}

static int by_rank(const void *a, const void *b)
{
    return ckit_rank(&((const struct choice *)a)->candidate, &((const struct choice *)b)->candidate,
                     NULL);
}

static struct work *held_by(const struct work *work, const struct unit *unit)
{
    return is_individual(unit) ? seat_of(work, unit)->held : NULL;
}

/* A team above its minimum gives up so many, the best first, to work of any priority. */
static void offer_spares(const struct work *work, const struct unit *unit, size_t count)
{
    struct work *held;
    bool any = false;

    EACH_MEMBER (member, unit)
        if ((held = held_by(work, member)))
            held->surplus = -(int64_t)team_for(held, unit).min;
    EACH_MEMBER (member, unit)
        if ((held = held_by(work, member)))
            any |= ++held->surplus > 0;
    if (!any)
        return;
    qsort(unit->choices, count, sizeof *unit->choices, by_rank);
    for (struct choice *choice = unit->choices; choice < unit->choices + count; choice++)
        if ((held = held_by(work, choice->unit)) && held->surplus-- > 0)
            choice->candidate.displaces = CKIT_SPARE;
}

/* Puts the members that could join the work in the unit's `choices`, best first. */
static size_t rank_members(const struct work *work, const struct unit *unit)
{
    const ckit_act_options *goal = &work->order->options.act;
    bool top = is_top(work, unit);
    size_t count = 0, kept = 0;

    EACH_MEMBER (member, unit) {
        struct choice *choice = &unit->choices[count];

        if ((top && goal->actuator && !is_named(member, goal->actuator)) ||
            is_engaged(work, member) || !weigh(work, member, &choice->candidate))
            continue;
        choice->unit = member;
        choice->candidate.preferred = top && is_named(member, goal->prefer);
        count++;
    }
    offer_spares(work, unit, count);
    for (size_t i = 0; i < count; i++)
        if (unit->choices[i].candidate.displaces < priority_of(work))
            unit->choices[kept++] = unit->choices[i];
    qsort(unit->choices, kept, sizeof *unit->choices, by_rank);
    return kept;
}

/* ---- Placing ---- */

static void release(const struct work *work, const struct unit *unit)
{
    if (is_individual(unit) && seat_of(work, unit)->held == work)
        *seat_of(work, unit) = (struct seat){.level = CKIT_IDLE};
    EACH_MEMBER (member, unit)
        release(work, member);
}

static bool fill(struct work *work, const struct unit *unit, size_t engaged);

static void take(struct work *work, const struct unit *unit)
{
    if (is_individual(unit))
        *seat_of(work, unit) = (struct seat){.level = priority_of(work), .held = work};
    else
        fill(work, unit, 0);
}

/* Brings a team up to its minimum, or lets all of it go. */
static bool fill(struct work *work, const struct unit *unit, size_t engaged)
{
    size_t needed = team_for(work, unit).min;

    if (engaged < needed && engaged + rank_members(work, unit) < needed) {
        release(work, unit);
        return false;
    }
    for (size_t i = 0; engaged + i < needed; i++)
        take(work, unit->choices[i].unit);
    return true;
}

/* A group tries its own members before the work goes elsewhere. */
static bool mend(struct work *work, const struct unit *unit)
{
    size_t engaged = 0;

    if (is_individual(unit))
        return is_engaged(work, unit);
    EACH_MEMBER (member, unit)
        engaged += mend(work, member);
    return (engaged > 0 || is_top(work, unit)) && fill(work, unit, engaged);
}

static void move_to_preferred(struct work *work, const struct unit *top)
{
    if (rank_members(work, top) == 0 || !top->choices[0].candidate.preferred)
        return;

    const struct unit *preferred = top->choices[0].unit;

    release(work, top);
    take(work, preferred);
    fill(work, top, 1);
}

static void grow(struct work *work, const struct unit *unit)
{
    size_t engaged = count_engaged(work, unit);

    if (engaged == 0)
        return;

    size_t most = team_for(work, unit).max, count = engaged < most ? rank_members(work, unit) : 0;

    for (size_t i = 0; i < count && engaged < most; i++)
        if (unit->choices[i].candidate.displaces == CKIT_IDLE) {
            take(work, unit->choices[i].unit);
            engaged++;
        }
    EACH_MEMBER (member, unit)
        grow(work, member);
}

static void divide(const struct work *work, const struct unit *unit, ckit_share whole)
{
    uint32_t parts = count_engaged(work, unit), k = (whole.k - 1) * parts;

    if (is_individual(unit) && seat_of(work, unit)->held == work)
        seat_of(work, unit)->share = whole;
    EACH_MEMBER (member, unit)
        if (is_engaged(work, member))
            divide(work, member, (ckit_share){++k, whole.n * parts});
}

static void place(struct work *work, const struct circle *circle)
{
    work->begun_to_finish = false;
    for (size_t seat = 0; seat < circle->able; seat++)
        work->begun_to_finish |= work->stakes[seat].finished;
    work->whole = mend(work, &circle->top);
    if (work->whole && !work->begun_to_finish && work->order->options.act.prefer)
        move_to_preferred(work, &circle->top);
}

bool decide(const struct table *table, bool rehearsal)
{
    const struct circle *circle = table->circle;
    bool differs = false;
    struct work *work;

    memcpy(circle->plan, table->seats, circle->size * sizeof *circle->plan);
    LL_FOREACH (table->works, work) {
        work->whole = false;
        if (!work->undecided && !work->over && !(rehearsal && work->ending))
            place(work, circle);
    }
    LL_FOREACH (table->works, work)
        if (work->whole && !work->begun_to_finish)
            grow(work, &circle->top);
    LL_FOREACH (table->works, work)
        if (work->whole)
            divide(work, &circle->top, (ckit_share){1, 1});
    for (size_t seat = 0; seat < circle->able; seat++)
        differs |= circle->plan[seat].held != table->seats[seat].held;
    return differs;
}
