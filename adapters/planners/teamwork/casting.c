/* Chooses a plan and its cast. A survey puts its questions one at a time; then each plan that
 * applies gets its cheapest cast, and the cheapest plan is taken. */
#include "assignment.h"
#include "leader.h"

#include <math.h>
#include <stdlib.h>

typedef struct candidate {
    const ckit_term *plan, *bindings;
    bool applies, unhelped;
    const ckit_term *able[CKIT_MAX_PLAN_ROLES];   /* the solutions of each role's requirement */
    const ckit_term *prices[CKIT_MAX_PLAN_ROLES]; /* [AGENT, PRICE, ...], or NULL */
} candidate;

typedef struct survey {
    const ckit_term *members, *busy;
    size_t plan, role; /* that the questions have reached */
    candidate *chosen;
    size_t count;
    candidate candidates[];
} survey;

/* A candidate's cheapest cast. Each role has a member's index or, past those, is borrowed. */
typedef struct casting {
    candidate *of;
    double cost;
    size_t players[CKIT_MAX_PLAN_ROLES];
} casting;

static const ckit_term *role_of(const candidate *option, size_t role)
{
    return item(item(option->plan, PLAN_ROLES), role);
}

static size_t role_count(const candidate *option)
{
    return count_of(item(option->plan, PLAN_ROLES));
}

const ckit_term *casting_members(const undertaking *work)
{
    return work->survey->members;
}

void casting_free(undertaking *work)
{
    ckit *kit = kit_of(work);
    survey *found = work->survey;
    if (!found)
        return;
    for (candidate *option = found->candidates; option < found->candidates + found->count;
         option++) {
        ckit_release(kit, option->bindings);
        for (size_t role = 0; role < CKIT_MAX_PLAN_ROLES; role++) {
            ckit_release(kit, option->able[role]);
            ckit_release(kit, option->prices[role]);
        }
    }
    ckit_release(kit, found->members);
    ckit_release(kit, found->busy);
    free(found);
    work->survey = NULL;
}

/* ---- Fit ---- */

/* The bindings under which `agent` meets the role's requirement, or NULL. */
static const ckit_term *qualification(const candidate *option, size_t role, const ckit_term *agent)
{
    const char *name = word(item(role_of(option, role), ROLE_NAME));
    for (size_t i = 0; i < count_of(option->able[role]); i++)
        if (same(ckit_bound(item(option->able[role], i), name), agent))
            return item(option->able[role], i);
    return NULL;
}

static double price_of(const ckit_term *prices, const ckit_term *agent)
{
    for (size_t i = 0; i < count_of(prices); i += 2)
        if (same(item(prices, i), agent))
            return ckit_as_float(item(prices, i + 1));
    return prices ? INFINITY : 0;
}

static double cost_of(const undertaking *work, const candidate *option, size_t role, size_t player)
{
    const leader *self = work->leader;
    const ckit_term *agent = item(work->survey->members, player);
    if (!agent)
        return count_of(self->lenders) > 0 && !option->unhelped ? self->fit.help : INFINITY;
    int32_t seated = seated_priority(self, agent);
    if (seated >= work->show.priority || !qualification(option, role, agent))
        return INFINITY;
    bool is_busy = seated != CKIT_IDLE || contains(work->survey->busy, agent);
    return price_of(option->prices[role], agent) + (is_busy ? self->fit.busy : 0);
}

static casting cheapest_cast(const undertaking *work, candidate *option)
{
    size_t roles = role_count(option), players = count_of(work->survey->members) + roles;
    casting cast = {.of = option, .cost = INFINITY};
    double *costs = malloc((roles * players + 1) * sizeof *costs);
    for (size_t i = 0; costs && i < roles * players; i++)
        costs[i] = cost_of(work, option, i / players, i % players);
    if (costs && assignment_solve(roles, players, costs, cast.players)) {
        cast.cost = (double)number(item(option->plan, PLAN_TAKES)) / 1e9;
        for (size_t role = 0; role < roles; role++)
            cast.cost += work->leader->fit.role + costs[role * players + cast.players[role]];
    }
    free(costs);
    return cast;
}

/* ---- Choosing ---- */

/* Attitudes are known by their goal, so a group makes one attempt at a task at a time. */
static bool is_being_attempted(const undertaking *work)
{
    for (const undertaking *other = work->leader->undertakings; other; other = other->next)
        if (other->serial && same(other->task, work->task))
            return true;
    return false;
}

static void adopt(undertaking *work, const casting *cast)
{
    ckit *kit = kit_of(work);
    candidate *option = work->survey->chosen = cast->of;
    work->plan = option->plan;
    work->cost = cast->cost;
    work->seat_count = role_count(option);
    assign(kit, &work->bindings, option->bindings);
    assign(kit, &work->show.cast, empty_list(kit));
    for (size_t role = 0; role < work->seat_count; role++) {
        const ckit_term *agent = item(work->survey->members, cast->players[role]);
        if (agent)
            seat_fill(work, &work->seats[role], agent, qualification(option, role, agent));
    }
    undertaking_attempt(work);
}

static bool has_able_member(const undertaking *work, const candidate *option, size_t role)
{
    for (size_t i = 0; i < count_of(work->survey->members); i++) {
        const ckit_term *agent = item(work->survey->members, i);
        if (qualification(option, role, agent) && isfinite(price_of(option->prices[role], agent)))
            return true;
    }
    return false;
}

static const char *why_uncast(const undertaking *work, const candidate *option)
{
    if (count_of(work->survey->members) == 0)
        return "no direct member is a teammate";
    for (size_t role = 0; role < role_count(option); role++)
        if (!has_able_member(work, option, role))
            return word(formatted(kit_of(work), "no teammate qualifies as %s",
                                  word(item(role_of(option, role), ROLE_NAME))));
    return "too few of those who qualify are free";
}

static void choose(undertaking *work)
{
    ckit *kit = kit_of(work);
    survey *found = work->survey;
    casting best = {.cost = INFINITY};
    const candidate *first = NULL;
    for (candidate *option = found->candidates; option < found->candidates + found->count;
         option++) {
        if (!option->applies)
            continue;
        first = first ? first : option;
        casting cast = cheapest_cast(work, option);
        best = cast.cost < best.cost ? cast : best;
    }
    if (!first)
        undertaking_end(work, CKIT_FAILED,
                        word(formatted(kit, "no plan for %s applies", ckit_text(kit, work->task))));
    else if (best.of && !is_being_attempted(work))
        adopt(work, &best);
    else
        undertaking_regroup(
            work, word(formatted(kit, "the roles of the plan %s cannot be filled: %s",
                                 word(item(first->plan, PLAN_NAME)), why_uncast(work, first))));
}

void casting_go_without_help(undertaking *work)
{
    work->survey->chosen->unhelped = true;
    undertaking_disband(work);
    choose(work);
}

/* ---- The survey ---- */

static void survey_plan(undertaking *work);
static void survey_role(undertaking *work);

static candidate *surveyed(const undertaking *work)
{
    return &work->survey->candidates[work->survey->plan];
}

static void ask(undertaking *work, const ckit_term *condition, ckit_answer_fn fn)
{
    undertaking_await(work, ckit_ask(sender_of(work), condition, &(ckit_ask_options){.fresh = true},
                                     fn, work->leader));
}

static void on_prices(leader *self, ckit_id request, const ckit_actuator *actuators, size_t count)
{
    ckit *kit = self->stage.kit;
    undertaking *work = undertaking_claim(self, request);
    if (!work)
        return;
    builder prices = {0};
    for (size_t i = 0; i < count; i++)
        if (actuators[i].candidate.priced) {
            builder_add(&prices, ckit_string(kit, actuators[i].candidate.name));
            builder_add(&prices, ckit_float(kit, actuators[i].candidate.price));
        }
    assign(kit, &surveyed(work)->prices[work->survey->role++], builder_finish(&prices, kit, NULL));
    survey_role(work);
}

static void on_able(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    undertaking *work = undertaking_claim(context, answer->id);
    if (!work)
        return;
    candidate *option = surveyed(work);
    const ckit_term *priced = item(role_of(option, work->survey->role), ROLE_PRICED);
    assign(kit, &option->able[work->survey->role], solutions_of(kit, answer));
    if (*word(priced)) {
        undertaking_await(work, leader_list_actuators(work->leader,
                                                      instance(kit, priced, option->bindings),
                                                      on_prices));
        return;
    }
    work->survey->role++;
    survey_role(work);
}

static void survey_role(undertaking *work)
{
    const candidate *option = surveyed(work);
    const ckit_term *role = option->applies ? role_of(option, work->survey->role) : NULL;
    if (role) {
        ask(work, instance(kit_of(work), item(role, ROLE_NEEDS), option->bindings), on_able);
        return;
    }
    work->survey->plan++;
    work->survey->role = 0;
    survey_plan(work);
}

static void on_when(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    undertaking *work = undertaking_claim(context, answer->id);
    if (!work)
        return;
    if (answer->truth == CKIT_UNKNOWN) {
        undertaking_regroup(work, word(formatted(kit, "it is not known whether %s",
                                                 ckit_text(kit, answer->condition))));
        return;
    }
    candidate *option = surveyed(work);
    option->applies = answer->truth == CKIT_TRUE;
    if (option->applies)
        assign(kit, &option->bindings,
               joined(kit, option->bindings, item(solutions_of(kit, answer), 0)));
    survey_role(work);
}

static void survey_plan(undertaking *work)
{
    for (survey *found = work->survey; found->plan < found->count; found->plan++) {
        candidate *option = surveyed(work);
        const ckit_term *when = item(option->plan, PLAN_WHEN);
        if (*word(when)) {
            ask(work, instance(kit_of(work), when, option->bindings), on_when);
            return;
        }
        option->applies = true;
        if (role_count(option) > 0) {
            survey_role(work);
            return;
        }
    }
    choose(work);
}

static void on_busy(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    undertaking *work = undertaking_claim(context, answer->id);
    if (!work)
        return;
    builder busy = {0};
    for (size_t i = 0; i < answer->count; i++)
        builder_add(&busy, ckit_bound(answer->solutions[i].bindings, "agent"));
    assign(kit, &work->survey->busy, builder_finish(&busy, kit, NULL));
    survey_plan(work);
}

static void on_members(leader *self, ckit_id request, const ckit_actuator *actuators, size_t count)
{
    ckit *kit = self->stage.kit;
    undertaking *work = undertaking_claim(self, request);
    if (!work)
        return;
    assign(kit, &work->survey->members, teammates_among(kit, actuators, count));
    ask(work, ckit_parse(kit, "intends(?agent, _)"), on_busy);
}

static survey *list_candidates(const undertaking *work)
{
    ckit *kit = kit_of(work);
    const ckit_term *plans = item(work->leader->library, LIBRARY_PLANS);
    const ckit_term *own = LIST(kit, variable_named(kit, LEADER), work->leader->name);
    size_t count = 0;
    for (size_t i = 0; i < count_of(plans); i++)
        count += head_match(kit, item(item(plans, i), PLAN_HEAD), work->task) != NULL;
    survey *found = calloc(1, sizeof *found + count * sizeof(candidate));
    for (size_t i = 0; found && found->count < count && i < count_of(plans); i++) {
        const ckit_term *matched = head_match(kit, item(item(plans, i), PLAN_HEAD), work->task);
        if (matched)
            found->candidates[found->count++] = (candidate){
                .plan = item(plans, i), .bindings = ckit_keep(joined(kit, matched, own))};
    }
    return found;
}

void casting_survey(ckit *kit, void *context)
{
    (void)kit;
    undertaking *work = context;
    casting_free(work);
    work->phase = SURVEYING;
    work->survey = list_candidates(work);
    size_t roles = 0;
    for (size_t i = 0; work->survey && i < work->survey->count; i++)
        roles += role_count(&work->survey->candidates[i]);
    if (!work->survey)
        undertaking_end(work, CKIT_FAILED, "out of memory");
    else if (roles > 0)
        undertaking_await(work, leader_list_actuators(work->leader, NULL, on_members));
    else
        survey_plan(work);
}
