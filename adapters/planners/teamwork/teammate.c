/* The role "teammate": agrees to goals, plays its part from its own projection, and steps in for
 * another where it knows enough to. */
#include "teammate.h"

#include "planning/role.h"

#include <stdlib.h>

#define VOLUNTEER_REST CKIT_SECONDS(1) /* before it considers a vacancy again */

static void consider_vacancies(briefing *known);

static const ckit_term *goal_of(const briefing *known)
{
    return item(known->brief, BRIEF_GOAL);
}

static const ckit_term *bindings_of(const briefing *known)
{
    return unquoted(known->self->stage.kit, item(known->brief, BRIEF_BINDINGS));
}

static briefing *find_briefing(const teammate *self, const ckit_term *leader, int64_t serial)
{
    briefing *known = self->briefings;
    while (known && (known->serial != serial || !same(known->leader, leader)))
        known = known->next;
    return known;
}

/* Tells NAME(TEAMMATE, LEADER, GOAL) or, for a NULL value, forgets it. */
static void tell_attitude(const briefing *known, const char *name, const ckit_term *value)
{
    const teammate *self = known->self;
    if (self->stage.role && known->brief)
        ckit_update(self->stage.role, 1,
                    &(ckit_change){.key = TERM(self->stage.kit, name, self->name, known->leader,
                                               goal_of(known)),
                                   .value = value});
}

/* ---- Its part ---- */

static void end_part(teammate *self, ckit_outcome outcome, const char *reason)
{
    ckit *kit = self->stage.kit;
    part *played = &self->part;
    briefing *known = played->of;
    performance_stop(&played->show);
    tell_attitude(known, "committed", NULL);
    if (self->stage.role)
        ckit_finish(self->stage.role, played->instruction, outcome, NULL, reason);
    if (known->goal && outcome != CKIT_DONE) /* or it would be placed again */
        ckit_cancel(kit, known->goal);
    known->goal = 0;
    ckit_release(kit, played->steps);
    ckit_release(kit, played->show.role);
    ckit_release(kit, played->show.cast);
    *played = (part){0};
}

static void look_for_vacancies(teammate *self)
{
    for (briefing *known = self->briefings; self->stage.role && known; known = known->next)
        consider_vacancies(known);
}

static void drop_part(teammate *self, ckit_outcome outcome, const char *reason)
{
    briefing *known = self->part.of;
    SEND(self->stage.role, known->leader, "dropped", known->serial, self->part.show.role,
         ckit_string(self->stage.kit, reason));
    known->excused = outcome != CKIT_CANCELLED;
    end_part(self, outcome, reason);
    if (self->loan.to == known)
        briefing_end(known, outcome, reason);
    else if (outcome != CKIT_CANCELLED) /* else what displaced it is about to come */
        look_for_vacancies(self);
}

static void on_stretch_ended(performance *show, int64_t cue, ckit_outcome outcome,
                             const char *reason)
{
    teammate *self = show->owner;
    ckit *kit = self->stage.kit;
    const briefing *known = self->part.of;
    if (outcome == CKIT_DONE) {
        SEND(self->stage.role, known->leader, "performed", known->serial, ckit_int(kit, cue));
        return;
    }
    if (outcome == CKIT_FAILED || outcome == CKIT_LOST)
        ckit_tell(self->stage.role, TERM(kit, "failed", self->name), goal_of(known));
    drop_part(self, CKIT_FAILED, reason);
}

/* Its tasks, as a fact's value. One that is not ground until its step is reached is quoted. */
static const ckit_term *promised_tasks(const teammate *self)
{
    ckit *kit = self->stage.kit;
    const ckit_term *tasks = steps_tasks(kit, self->part.steps, bindings_of(self->part.of));
    builder ground = {0};
    for (size_t i = 0; i < count_of(tasks); i++)
        builder_add(&ground,
                    ckit_is_ground(item(tasks, i)) ? item(tasks, i) : quoted(kit, item(tasks, i)));
    return builder_finish(&ground, kit, NULL);
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    teammate *self = context;
    ckit *kit = self->stage.kit;
    const ckit_term *played = item(instruction->task, PLAY_ROLE);
    briefing *known = self->briefings;
    while (known && !(same(known->leader, item(instruction->task, PLAY_LEADER)) &&
                      same(goal_of(known), item(instruction->task, PLAY_GOAL))))
        known = known->next;
    if (!known || self->part.of) {
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, "no leader has proposed this plan");
        return;
    }
    const ckit_term *own =
        ckit_plan_project(kit, item(known->brief, BRIEF_STEPS), LIST(kit, played));
    self->part = (part){.of = known,
                        .instruction = instruction->id,
                        .steps = ckit_keep(own),
                        .show = {.stage = &self->stage,
                                 .role = ckit_keep(played),
                                 .leader = known->leader,
                                 .file = item(known->brief, BRIEF_FILE),
                                 .actions = item(known->brief, BRIEF_ACTIONS),
                                 .cast = ckit_keep(empty_list(kit)), /* each cue has it all */
                                 .serves = instruction->id,
                                 .ended = on_stretch_ended,
                                 .owner = self}};
    tell_attitude(known, "committed", promised_tasks(self));
    SEND(role, known->leader, "ready", known->serial, played);
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    teammate *self = context;
    if (self->part.instruction == instruction)
        drop_part(self, CKIT_CANCELLED, "it was called away");
    else
        ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
}

static void take_cue(briefing *known, const letter *said)
{
    ckit *kit = known->self->stage.kit;
    part *played = &known->self->part;
    line_range lines = {number(said->fields[2]), number(said->fields[3])};
    if (played->of == known && same(played->show.role, said->fields[0]))
        performance_begin(&played->show, steps_excerpt(kit, played->steps, lines),
                          unquoted(kit, said->fields[4]), number(said->fields[1]));
}

/* ---- Stepping in ---- */

static void on_rested(ckit *kit, void *context)
{
    (void)kit;
    briefing *known = context;
    known->has_volunteered = false;
    consider_vacancies(known);
}

static void rest(briefing *known)
{
    const stage *own = &known->self->stage;
    if (known->rest)
        ckit_cancel(own->kit, known->rest);
    known->rest = ckit_after(own->kit, VOLUNTEER_REST, &(ckit_timer_options){.role = own->role},
                             on_rested, known);
}

static void on_qualified(ckit_role *role, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(role);
    teammate *self = context;
    briefing *known = self->briefings;
    while (known && known->awaited != answer->id)
        known = known->next;
    if (!known)
        return;
    known->awaited = 0;
    if (answer->truth == CKIT_UNKNOWN) /* as it may be until a silent teammate is gone */
        rest(known);
    if (answer->truth != CKIT_TRUE) {
        known->vacancy++;
        consider_vacancies(known);
        return;
    }
    const ckit_term *vacant = item(known->vacancies, known->vacancy);
    const ckit_term *own = LIST(kit, variable_named(kit, word(vacant)), self->name);
    known->has_volunteered =
        SEND(role, known->leader, "volunteer", known->serial, vacant,
             quoted(kit, joined(kit, own, item(solutions_of(kit, answer), 0))));
}

/* A part that it plays on loan gives way to its own group's. */
static bool is_free_for(const briefing *known)
{
    const teammate *self = known->self;
    return !known->excused && !known->goal && !known->has_volunteered &&
           (!self->part.of || (self->part.of == self->loan.to && known != self->loan.to));
}

/* Under team commitment it knows no role's requirement, and so finds none that it meets. */
static void consider_vacancies(briefing *known)
{
    const teammate *self = known->self;
    ckit *kit = self->stage.kit;
    const ckit_term *needs = item(known->brief, BRIEF_NEEDS);
    const ckit_term *vacant = item(known->vacancies, known->vacancy);
    if (!vacant)
        known->vacancy = 0;
    for (size_t i = 0; vacant && !known->awaited && is_free_for(known) && i < count_of(needs);
         i++) {
        if (!is_word(item(needs, i), word(vacant)))
            continue;
        const ckit_term *own = LIST(kit, variable_named(kit, word(vacant)), self->name);
        ckit_ask_options options = {.via = word(known->leader), .fresh = true};
        known->awaited =
            ckit_ask(self->stage.role,
                     instance(kit, item(item(needs, i), 0), joined(kit, own, bindings_of(known))),
                     &options, on_qualified, known->self);
    }
}

/* The part is a goal of its own: nobody instructs it. */
static void take_welcome(briefing *known, const letter *said)
{
    const teammate *self = known->self;
    ckit *kit = self->stage.kit;
    const ckit_term *task =
        TERM(kit, "play", self->name, said->fields[0], known->leader, goal_of(known));
    int32_t priority = (int32_t)number(item(known->brief, BRIEF_PRIORITY));
    known->has_volunteered = false;
    ckit_note(kit, ckit_role_agent(self->stage.role), "volunteered",
              LIST(kit, goal_of(known), said->fields[0]));
    known->goal =
        ckit_goal(self->stage.role, task,
                  &(ckit_goal_options){.act = {.priority = priority, .once = true}}, NULL, NULL);
}

static void take_needless(briefing *known, const letter *said)
{
    (void)said;
    rest(known);
}

/* ---- Briefings ---- */

briefing *briefing_add(teammate *self, const ckit_term *leader, int64_t serial)
{
    briefing *known = leader ? malloc(sizeof *known) : NULL;
    if (known) {
        *known = (briefing){
            .next = self->briefings, .self = self, .leader = ckit_keep(leader), .serial = serial};
        self->briefings = known;
    }
    return known;
}

void briefing_end(briefing *known, ckit_outcome outcome, const char *reason)
{
    static const char *const attitudes[] = {"intention", "briefed", "aware"};
    teammate *self = known->self;
    ckit *kit = self->stage.kit;
    if (self->part.of == known)
        end_part(self, outcome, reason);
    for (size_t i = 0; i < sizeof attitudes / sizeof *attitudes; i++)
        tell_attitude(known, attitudes[i], NULL);
    const ckit_id requests[] = {known->watch, known->goal, known->rest};
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++)
        if (requests[i])
            ckit_cancel(kit, requests[i]);
    if (self->loan.to == known)
        loan_end(self);
    briefing **link = &self->briefings;
    while (*link != known)
        link = &(*link)->next;
    *link = known->next;
    ckit_release(kit, known->leader);
    ckit_release(kit, known->brief);
    ckit_release(kit, known->vacancies);
    free(known);
    look_for_vacancies(self);
}

/* The attempt is over. A part that has no stretch running has done all that it was cued for. */
static void briefing_close(briefing *known)
{
    if (known->self->stage.strands)
        briefing_end(known, CKIT_CANCELLED, "the plan is over");
    else
        briefing_end(known, CKIT_DONE, NULL);
}

static void on_news(ckit_role *role, const ckit_answer *answer, void *context)
{
    briefing *known = context;
    if (answer->truth == CKIT_FALSE || contains(answer->missing, known->leader)) {
        briefing_close(known);
    } else if (answer->count > 0) {
        assign(ckit_role_kit(role), &known->vacancies, answer->solutions[0].facts[0].value);
        known->vacancy = 0;
        known->awaited = 0;
        consider_vacancies(known);
    }
}

void briefing_follow(briefing *known)
{
    const stage *own = &known->self->stage;
    if (!known->watch)
        known->watch =
            ckit_watch(own->role, undertaking_key(own->kit, known->leader, known->serial),
                       &(ckit_watch_options){.via = word(known->leader)}, on_news, known);
}

/* The same goal, proposed again, shows that the attempt before is over. */
static void take_proposal(teammate *self, const letter *said)
{
    ckit *kit = self->stage.kit;
    const ckit_term *brief = said->fields[0];
    for (briefing *old = self->briefings; old; old = old->next)
        if (same(old->leader, said->from) && same(goal_of(old), item(brief, BRIEF_GOAL))) {
            briefing_close(old);
            break;
        }
    briefing *known = find_briefing(self, said->from, said->serial);
    if (!known && !(known = briefing_add(self, said->from, said->serial)))
        return;
    assign(kit, &known->brief, brief);
    briefing_follow(known);
    const char *steps = ckit_plan_text(kit, item(brief, BRIEF_STEPS));
    tell_attitude(known, "intention", item(brief, BRIEF_DEPTH));
    tell_attitude(known, "briefed", steps ? ckit_string(kit, steps) : NULL);
    SEND(self->stage.role, known->leader, "agreed", known->serial, ckit_int(kit, 0));
}

static void take_confirmation(briefing *known, const letter *said)
{
    tell_attitude(known, "aware", said->fields[0]);
    SEND(known->self->stage.role, known->leader, "agreed", known->serial, said->fields[0]);
}

static void take_dismissal(briefing *known, const letter *said)
{
    (void)said;
    briefing_close(known);
}

/* ---- The role ---- */

static bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    static const struct {
        const char *verb;
        void (*take)(briefing *known, const letter *said);
    } sequels[] = {
        {"confirm", take_confirmation}, {"cue", take_cue},           {"welcome", take_welcome},
        {"needless", take_needless},    {"dismiss", take_dismissal},
    };
    letter said;
    if (!letter_open(&said, ckit_role_kit(role), from, content))
        return false;
    if (is_word(said.verb, "propose")) {
        take_proposal(context, &said);
        return true;
    }
    for (size_t i = 0; i < sizeof sequels / sizeof *sequels; i++) {
        if (!is_word(said.verb, sequels[i].verb))
            continue;
        briefing *known = find_briefing(context, said.from, said.serial);
        if (known)
            sequels[i].take(known, &said);
        return true;
    }
    return loan_take_letter(context, &said);
}

/* The leader cannot go on without that letter. The end of the part is sure to reach it. */
static void on_undelivered(ckit_role *role, const char *to, const ckit_term *content,
                           const char *reason, void *context)
{
    letter said;
    if (!letter_open(&said, ckit_role_kit(role), to, content))
        return;
    briefing *known = find_briefing(context, said.from, said.serial);
    if (known)
        briefing_end(known, CKIT_FAILED, reason);
}

static void on_destroy(void *context)
{
    teammate *self = context;
    self->stage.role = NULL; /* its facts and requests have gone with it */
    for (briefing *known = self->briefings, *next; known; known = next) {
        next = known->next;
        briefing_end(known, CKIT_LOST, NULL);
    }
    loan_return(self);
    posting_clear(self);
    ckit_release(self->stage.kit, self->name);
    free(self);
}

ckit_role *ckit_teammate_create(ckit_agent *agent, ckit_error *error)
{
    static const ckit_role_table table = {.size = sizeof table,
                                          .instruct = on_instruct,
                                          .cancel = on_cancel,
                                          .destroy = on_destroy,
                                          .message = on_message,
                                          .undelivered = on_undelivered};
    ckit *kit = ckit_agent_kit(agent);
    teammate *self = malloc(sizeof *self);
    if (!self)
        return refuse(error, CKIT_NO_MEMORY, "out of memory");
    const ckit_term *name = ckit_string(kit, ckit_agent_name(agent)), *any = ckit_parse(kit, "_");
    *self = (teammate){.stage = {.kit = kit}, .name = ckit_keep(name)};
    ckit_role_options plug = {
        .name = "teammate", .table = &table, .context = self, .claims = "teamwork"};
    ckit_role *role =
        role_open(agent, &plug, LIST(kit, TERM(kit, "play", name, any, any, any)), error);
    if (!role)
        return NULL;
    self->stage.role = role;
    if (ckit_tell(role, TERM(kit, "teammate", name), ckit_bool(kit, true)) != CKIT_OK)
        return role_abandon(role, error);
    return role;
}
