/* The role "leader": what it offers, and where the kit's calls go. */
#include "leader.h"

#include "planning/role.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 1000 }; /* leading takes no body, so it is the teammates that limit the work */

const char *commitment_name(size_t commitment)
{
    static const char *const names[] = {"team", "weak", "strong"};
    return commitment < sizeof names / sizeof *names ? names[commitment] : NULL;
}

bool commitment_parse(const char *name, ckit_collective_commitment *commitment)
{
    for (size_t i = 0; commitment_name(i); i++)
        if (strcmp(commitment_name(i), name) == 0) {
            *commitment = (ckit_collective_commitment)i;
            return true;
        }
    return false;
}

/* ---- Listing actuators ---- */

typedef struct listing {
    struct listing *next;
    leader *self;
    ckit_id request;
    listing_fn fn;
} listing;

static void on_listed(ckit_role *role, const ckit_actuator *actuators, size_t count, void *context)
{
    (void)role;
    listing asked = *(listing *)context, **link = &asked.self->listings;
    while (*link != context)
        link = &(*link)->next;
    *link = asked.next;
    free(context);
    asked.fn(asked.self, asked.request, actuators, count);
}

ckit_id leader_list_actuators(leader *self, const ckit_term *task, listing_fn fn)
{
    listing *asked = malloc(sizeof *asked);
    ckit_id request = asked ? ckit_actuators(self->stage.role, task, NULL, on_listed, asked) : 0;
    if (!request) {
        free(asked);
        return 0;
    }
    *asked = (listing){self->listings, self, request, fn};
    self->listings = asked;
    return request;
}

/* ---- Instructions ---- */

static void turn_dial(leader *self, const ckit_instruction *order)
{
    ckit *kit = self->stage.kit;
    int64_t depth = number(item(order->task, 2));
    bool is_right = depth >= 1 && depth <= CKIT_MAX_BELIEF_DEPTH &&
                    commitment_parse(word(item(order->task, 1)), &self->dial.commitment);
    if (is_right)
        self->dial.depth = (uint32_t)depth;
    ckit_finish(self->stage.role, order->id, is_right ? CKIT_DONE : CKIT_FAILED, NULL,
                is_right ? NULL
                         : word(formatted(kit,
                                          "a dial is team, weak or strong, and a depth from 1 "
                                          "to %d",
                                          CKIT_MAX_BELIEF_DEPTH)));
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    if (is_word(instruction->task, "dial"))
        turn_dial(context, instruction);
    else if (is_word(instruction->task, "lend"))
        lending_obey(context, instruction);
    else if (!undertaking_begin(context, instruction->task, instruction, NULL))
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, "out of memory");
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    leader *self = context;
    undertaking *work = self->undertakings;
    while (work && work->instruction != instruction)
        work = work->next;
    if (work)
        undertaking_discard(work);
    else
        lending_revoke(self, instruction);
    ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
}

/* ---- Letters ---- */

static bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    static const struct {
        const char *verb;
        void (*take)(undertaking *work, const letter *said);
    } answers[] = {
        {"agreed", commitment_take_agreement},    {"ready", commitment_take_readiness},
        {"performed", conducting_take_performed}, {"dropped", conducting_take_drop},
        {"volunteer", conducting_take_volunteer},
    };
    letter said;
    if (!letter_open(&said, ckit_role_kit(role), from, content))
        return false;
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        if (!is_word(said.verb, answers[i].verb))
            continue;
        undertaking *work = undertaking_numbered(context, said.serial);
        if (work)
            answers[i].take(work, &said);
        return true;
    }
    return lending_take_letter(context, &said);
}

/* A letter that is lost counts as the refusal that it could have been answered with. */
static void on_undelivered(ckit_role *role, const char *to, const ckit_term *content,
                           const char *reason, void *context)
{
    ckit *kit = ckit_role_kit(role);
    letter said;
    if (!letter_open(&said, kit, to, content))
        return;
    undertaking *work = undertaking_numbered(context, said.serial);
    seat *place = work ? seat_held_by(work, said.from) : NULL;
    if (is_word(said.verb, "borrow") || is_word(said.verb, "transfer")) {
        said.verb = ckit_string(kit, is_word(said.verb, "borrow") ? "declined" : "unmoved");
        said.fields[0] = ckit_string(kit, reason);
        lending_take_letter(context, &said);
    } else if (place && !is_word(said.verb, "help") && !is_word(said.verb, "restore")) {
        conducting_vacate(work, place, reason);
    }
}

/* ---- Its life ---- */

static void on_destroy(void *context)
{
    leader *self = context;
    self->stage.role = NULL; /* its facts and requests have gone with it */
    while (self->undertakings)
        undertaking_discard(self->undertakings);
    lending_free(self);
    for (listing *asked = self->listings, *next; asked; asked = next) {
        next = asked->next;
        free(asked);
    }
    ckit_release(self->stage.kit, self->name);
    ckit_release(self->stage.kit, self->library);
    ckit_release(self->stage.kit, self->lenders);
    free(self);
}

const ckit_term *leader_offers(ckit *kit, const ckit_term *library, const ckit_term *name)
{
    const ckit_term *plans = item(library, LIBRARY_PLANS), *any = ckit_parse(kit, "_");
    builder patterns = {0};
    builder_add(&patterns, TERM(kit, "dial", name, any, any));
    builder_add(&patterns, TERM(kit, "lend", name, any, any));
    for (size_t i = 0; i < count_of(plans); i++)
        builder_add(&patterns, unquoted(kit, item(item(plans, i), PLAN_HEAD)));
    return builder_finish(&patterns, kit, NULL);
}

static bool is_weight(double seconds)
{
    return isfinite(seconds) && seconds >= 0;
}

static const char *fault_in(const ckit_term *plans, const ckit_leader_options *options)
{
    const ckit_plan_fit *fit = options->fit;
    if (plans && (!is_word(plans, "library") || count_of(plans) != LIBRARY_FIELDS))
        return "the plans must come from ckit_plans_parse() or ckit_plans_load()";
    if (!commitment_name(options->commitment))
        return "the commitment must be team, weak or strong";
    if (options->depth > CKIT_MAX_BELIEF_DEPTH)
        return "the depth must be at most CKIT_MAX_BELIEF_DEPTH";
    if (options->patience < 0 ||
        (fit && !(is_weight(fit->role) && is_weight(fit->help) && is_weight(fit->busy))))
        return "the patience and the weights of fit must be finite, and not negative";
    bool are_names = !options->lenders || ckit_kind_of(options->lenders) == CKIT_LIST;
    for (size_t i = 0; i < count_of(options->lenders); i++)
        are_names &= ckit_kind_of(item(options->lenders, i)) == CKIT_STRING;
    return are_names ? NULL : "the lenders must be a list of names";
}

ckit_role *ckit_leader_create(ckit_agent *group, const ckit_term *plans,
                              const ckit_leader_options *options, ckit_error *error)
{
    static const ckit_role_table table = {.size = sizeof table,
                                          .instruct = on_instruct,
                                          .cancel = on_cancel,
                                          .destroy = on_destroy,
                                          .message = on_message,
                                          .undelivered = on_undelivered};
    ckit *kit = ckit_agent_kit(group);
    ckit_leader_options chosen = options ? *options : (ckit_leader_options){0};
    if (fault_in(plans, &chosen))
        return refuse(error, CKIT_INVALID, "%s", fault_in(plans, &chosen));
    leader *self = malloc(sizeof *self);
    if (!self)
        return refuse(error, CKIT_NO_MEMORY, "out of memory");
    *self = (leader){.stage = {.kit = kit},
                     .name = ckit_keep(ckit_string(kit, ckit_agent_name(group))),
                     .library = ckit_keep(plans),
                     .lenders = ckit_keep(chosen.lenders),
                     .dial = {chosen.commitment, chosen.depth ? chosen.depth : 1},
                     .fit = chosen.fit ? *chosen.fit : DEFAULT_FIT,
                     .patience = chosen.patience ? chosen.patience : CKIT_SECONDS(60),
                     .last_serial = ckit_now(kit)}; /* past those of a leader that it replaces */
    ckit_role_options plug = {
        .name = LEADER, .table = &table, .context = self, .slots = SLOTS, .claims = "teamwork"};
    ckit_role *role = role_open(group, &plug, leader_offers(kit, plans, self->name), error);
    if (role)
        self->stage.role = role;
    return role;
}
