/* The control loop: judges how the person is doing, sets the mode, and plans the next step. */
#include "partner.h"

#include "planning.h"
#include "planning/bulletin.h"

static void note(const partner *self, const char *name, const ckit_term *detail)
{
    ckit_note(self->kit, ckit_role_agent(self->role), name, detail);
}

static void tell_person(const partner *self, const ckit_term *content)
{
    ckit_send(self->role, word(ckit_bound(self->known.names, "person")), content);
}

/* ---- Patience ---- */

static void on_overdue(ckit *kit, void *context)
{
    (void)kit;
    partner *self = context;
    self->work.timer = 0;
    self->work.is_overdue = true;
    partner_ring(self);
}

static void wait_patiently(partner *self)
{
    if (!self->work.timer)
        self->work.timer = ckit_after(self->kit, self->patience,
                                      &(ckit_timer_options){.role = self->role}, on_overdue, self);
}

static void stop_waiting(partner *self)
{
    if (self->work.timer)
        ckit_cancel(self->kit, self->work.timer);
    self->work.timer = 0;
    self->work.is_overdue = false;
}

void conduct_notice(partner *self, bool by_person)
{
    session *work = &self->work;
    if ((by_person || !work->step) && work->judged == INACTIVE)
        work->judged = PROACTIVE;
    work->has_seen_change = true;
    stop_waiting(self);
}

/* ---- Ending ---- */

void conduct_release(partner *self)
{
    const session *work = &self->work;
    const ckit_term *kept[] = {work->objective, work->given, work->step, work->barred, work->asked};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        ckit_release(self->kit, kept[i]);
    self->work = (session){0};
}

void conduct_end(partner *self, const char *reason)
{
    ckit *kit = self->kit;
    const session *work = &self->work;
    if (!work->objective)
        return;
    if (work->action)
        ckit_cancel(kit, work->action);
    if (work->instruction)
        ckit_finish(self->role, work->instruction, reason ? CKIT_FAILED : CKIT_DONE, NULL, reason);
    tell_person(self, reason ? TERM(kit, "abandoned", work->objective, ckit_string(kit, reason))
                             : TERM(kit, "achieved", work->objective));
    stop_waiting(self);
    conduct_release(self);
    partner_ring(self);
}

/* ---- Judging ---- */

static void follow_progress(partner *self, const assessment *now)
{
    session *work = &self->work;
    if (now->strategy != work->strategy)
        note(self, "follows the strategy", now->strategy->term);
    if (now->strategy != work->strategy || now->reached != work->reached) {
        work->is_helping &= !work->strategy;
        assign(self->kit, &work->barred, empty_list(self->kit));
        assign(self->kit, &work->asked, NULL);
    }
    work->strategy = now->strategy;
    work->reached = now->reached;
}

/* A mistake is a stray fact, or a goal undone. The partner's own steps make neither while it is
 * passive, and while it is active it makes no difference who did. */
static void judge(partner *self, const assessment *now)
{
    session *work = &self->work;
    bool is_undone = now->strategy == work->strategy && now->reached < work->reached;
    if (count_of(now->strays) > 0 || (is_undone && work->judged != INCORRECT)) {
        work->judged = INCORRECT;
        work->mends_until = now->reached + 1;
    } else if (work->judged == INCORRECT && now->reached >= work->mends_until) {
        work->judged = PROACTIVE;
    }
    follow_progress(self, now);
}

/* The first wait ends in an offer of help, and the second in taking over. */
static void set_mode(partner *self)
{
    session *work = &self->work;
    if (work->is_overdue && !work->step && !work->is_active) {
        if (work->is_helping && work->judged == PROACTIVE)
            work->judged = INACTIVE;
        work->is_helping = true;
        work->is_overdue = false;
    }
    capacity believed = beliefs_capacity(self);
    if (work->is_active == (believed != PROACTIVE))
        return;
    work->is_active = !work->is_active;
    assign(self->kit, &work->asked, NULL);
    stop_waiting(self);
    note(self, work->is_active ? "takes over, as the person is" : "stands by, as the person is",
         ckit_string(self->kit, capacity_name(believed)));
}

/* ---- Planning ---- */

/* The shortest plan that keeps what has been reached and clears the strays away; with `advances`,
 * one that also reaches the next goal, in any of its ways. */
static const ckit_term *plan_with(const partner *self, const assessment *now,
                                  const ckit_term *allowed, bool advances, ckit_pddl_error *error)
{
    ckit *kit = self->kit;
    const ckit_term *goal = advances ? item(now->goals, now->reached) : NULL, *best = NULL;
    const ckit_term *ways = goal ? goal_ways(&self->known, goal) : LIST(kit, empty_list(kit));
    for (size_t i = 0; i < count_of(ways); i++) {
        question asked = {now->state, joined(kit, now->kept, item(ways, i)), now->strays, allowed,
                          self->work.barred};
        const ckit_term *plan = planning_solve(&self->known, &asked, self->time_limit, error);
        if (count_of(plan) > 0 && (!best || count_of(plan) < count_of(best)))
            best = plan;
    }
    return best;
}

/* A passive partner does nothing that the person could do, and an active one asks for nothing that
 * it could do itself. */
static const ckit_term *find_plan(const partner *self, const assessment *now, const ckit_term *own,
                                  ckit_pddl_error *error)
{
    const ckit_term *theirs = library_list(&self->known, "expects");
    const ckit_term *plan = plan_with(self, now, self->work.is_active ? own : theirs, true, error);
    if (!plan && count_of(now->strays) > 0)
        plan = plan_with(self, now, own, false, error);
    return plan ? plan : plan_with(self, now, joined(self->kit, own, theirs), true, error);
}

/* ---- Acting ---- */

static void bar_step(partner *self)
{
    ckit *kit = self->kit;
    assign(kit, &self->work.barred, joined(kit, self->work.barred, LIST(kit, self->work.step)));
    assign(kit, &self->work.step, NULL);
}

/* A step that failed while things changed may only have crossed one of the person's. */
static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    partner *self = context;
    session *work = &self->work;
    if (report->id != work->action)
        return;
    work->action = 0;
    if (report->outcome == CKIT_PREEMPTED)
        assign(self->kit, &work->step, NULL);
    else if (report->outcome != CKIT_DONE && !work->has_seen_change)
        bar_step(self);
    partner_ring(self);
}

/* It does not `serve` the instruction, or it could not go to the planner that gave that. */
static void take_step(partner *self, const ckit_term *plan)
{
    session *work = &self->work;
    note(self, "plans", plan);
    stop_waiting(self);
    assign(self->kit, &work->step, item(plan, 0));
    assign(self->kit, &work->asked, NULL);
    work->has_seen_change = false;
    work->action = ckit_act(self->role, work->step, &(ckit_act_options){.priority = work->priority},
                            on_report, self);
    if (!work->action)
        wait_patiently(self);
}

static void ask_for_step(partner *self, const ckit_term *step)
{
    if (same(step, self->work.asked))
        return;
    assign(self->kit, &self->work.asked, step);
    note(self, "asks for", step);
    tell_person(self, TERM(self->kit, "please", step));
}

/* Whether its last step is behind it. One that shows no effect in time counts as failed. */
static bool is_free(partner *self)
{
    session *work = &self->work;
    if (work->action || !work->step)
        return !work->action;
    if (work->has_seen_change) {
        assign(self->kit, &work->step, NULL);
    } else if (work->is_overdue) {
        stop_waiting(self);
        bar_step(self);
    } else {
        wait_patiently(self);
    }
    return !work->step;
}

/* With no plan it waits once, since the person may be about to change things. */
static void pursue(partner *self, const assessment *now)
{
    ckit *kit = self->kit;
    const session *work = &self->work;
    const ckit_term *own = library_list(&self->known, "helps"), *plan = NULL;
    ckit_pddl_error error = {0};
    if (work->is_active)
        own = joined(kit, own, library_list(&self->known, "can"));
    if (work->is_active ||
        (work->is_helping &&
         goal_standing(&self->known, item(now->goals, now->reached), now->state) == RELEVANT))
        plan = find_plan(self, now, own, &error);

    if (plan && any_matches(kit, own, item(plan, 0))) {
        take_step(self, plan);
        return;
    }
    if (plan)
        ask_for_step(self, item(plan, 0));
    if (!plan && work->is_overdue)
        conduct_end(self, word(formatted(kit, "it has no plan: %s", error.message)));
    else if (!plan || !work->is_active)
        wait_patiently(self);
}

/* ---- A turn ---- */

static void show(const partner *self, const assessment *now, builder *facts)
{
    static const char *const standings[] = {"reached", "relevant", "irrelevant"};
    ckit *kit = self->kit;
    const ckit_term *name = name_of_agent(self->role);
    bulletin_add(facts, TERM(kit, "strategy", name), now->strategy->term);
    bulletin_add(facts, TERM(kit, "mode", name),
                 ckit_string(kit, self->work.is_active ? "active" : "passive"));
    for (size_t i = 0; i < count_of(now->goals); i++) {
        const ckit_term *goal = item(now->goals, i);
        bulletin_add(facts, TERM(kit, "adopted", name, ckit_int(kit, (int64_t)i + 1), goal),
                     ckit_string(kit, standings[goal_standing(&self->known, goal, now->state)]));
    }
}

void conduct_turn(partner *self, builder *facts)
{
    session *work = &self->work;
    const ckit_term *state = work->objective ? beliefs_state(self) : NULL;
    if (!state)
        return;
    if (!work->given)
        assign(self->kit, &work->given, state);
    assessment now =
        strategy_assess(&self->known, work->objective, work->strategy, state, work->given);
    if (!now.strategy) {
        conduct_end(self, "the library has no strategy for that objective");
        return;
    }
    bool is_achieved = now.reached == count_of(now.goals) && count_of(now.strays) == 0;
    judge(self, &now);
    if (!is_achieved)
        set_mode(self);
    show(self, &now, facts);
    if (!is_free(self))
        return;
    if (is_achieved)
        conduct_end(self, NULL);
    else
        pursue(self, &now);
}
