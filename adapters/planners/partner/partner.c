/* The role: its task, the person's messages, and its life. */
#include "partner.h"

#include "planning/bulletin.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_PATIENCE CKIT_SECONDS(10)
#define DEFAULT_TIME_LIMIT CKIT_MILLISECONDS(250)

static void on_turn(ckit *kit, void *context)
{
    (void)kit;
    partner *self = context;
    builder facts = {0};
    self->turn = 0;
    conduct_turn(self, &facts);
    beliefs_show(self, &facts);
    bulletin_post(&facts, self->role, &self->told);
}

void partner_ring(partner *self)
{
    if (!self->turn)
        self->turn =
            ckit_after(self->kit, 0, &(ckit_timer_options){.role = self->role}, on_turn, self);
}

/* ---- What it is told ---- */

static void begin(partner *self, const ckit_term *objective, ckit_id instruction)
{
    conduct_end(self, "another objective has replaced it");
    self->work = (session){.objective = ckit_keep(objective), .instruction = instruction};
    partner_ring(self);
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)role;
    partner *self = context;
    begin(self, item(instruction->task, 0), instruction->id);
    self->work.priority = instruction->priority;
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    partner *self = context;
    ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
    if (self->work.instruction == instruction)
        conduct_end(self, "it was cancelled");
}

static bool declare(partner *self, const ckit_term *name)
{
    for (capacity each = PROACTIVE; each < CAPACITY_COUNT; each++)
        if (is_word(name, capacity_name(each))) {
            self->declared = each;
            conduct_notice(self, true);
            return true;
        }
    return false;
}

static bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    (void)role;
    partner *self = context;
    if (!is_word(ckit_bound(self->known.names, "person"), from))
        return false;
    partner_ring(self);
    if (is_word(content, "capacity") && count_of(content) == 1)
        return declare(self, item(content, 0));
    if (is_word(content, "assist") && count_of(content) == 1 && !self->work.instruction) {
        begin(self, item(content, 0), 0);
        return true;
    }
    bool wants_help = is_word(content, "help") && self->work.objective;
    self->work.is_helping |= wants_help;
    return wants_help;
}

/* ---- Its life ---- */

static void on_start(ckit_role *role, void *context)
{
    (void)role;
    partner_ring(context);
}

static void on_destroy(void *context)
{
    partner *self = context;
    conduct_release(self);
    for (size_t i = 0; i < self->sense_count; i++)
        ckit_release(self->kit, self->senses[i].facts);
    free(self->senses);
    ckit_release(self->kit, self->told);
    library_free(&self->known);
    free(self);
}

static const char *misuse(const ckit_agent *agent, const char *person,
                          const ckit_partner_options *options)
{
    if (!agent)
        return "there is no agent to give the role to";
    if (!person || !*person || strcmp(person, ckit_agent_name(agent)) == 0)
        return "a partner needs another agent, the person, to work beside";
    if (!options || !(options->strategies || options->strategies_text) ||
        !(options->domain || options->domain_text))
        return "a partner needs its strategies and a domain";
    return options->patience < 0 || options->time_limit < 0 ? "a time cannot be negative" : NULL;
}

static ckit_role *plug_in(partner *self, ckit_agent *agent, const char *via, ckit_error *error)
{
    static const ckit_role_table table = {.size = sizeof table,
                                          .start = on_start,
                                          .instruct = on_instruct,
                                          .cancel = on_cancel,
                                          .destroy = on_destroy,
                                          .message = on_message};
    ckit_role_options plug = {.name = "partner", .table = &table, .context = self};
    ckit_role *role = role_open(agent, &plug, ckit_parse(self->kit, PARTNER_OFFERS), error);
    if (!role)
        return NULL;
    self->role = role;
    if (beliefs_watch(self, via))
        return role;
    if (self->senses)
        return role_abandon(role, error);
    ckit_role_destroy(role);
    return refuse(error, CKIT_NO_MEMORY, "out of memory");
}

ckit_role *ckit_partner_create(ckit_agent *agent, const char *person,
                               const ckit_partner_options *options, ckit_error *error)
{
    ckit_error unread;
    error = error ? error : &unread;
    *error = (ckit_error){0};
    const char *fault = misuse(agent, person, options);
    if (fault)
        return refuse(error, CKIT_INVALID, "%s", fault);
    partner *self = malloc(sizeof *self);
    if (!self)
        return refuse(error, CKIT_NO_MEMORY, "out of memory");
    ckit *kit = ckit_agent_kit(agent);
    *self = (partner){.kit = kit,
                      .known.text = {.kit = kit, .report = keep_first_fault, .context = error},
                      .patience = options->patience ? options->patience : DEFAULT_PATIENCE,
                      .time_limit = options->time_limit ? options->time_limit : DEFAULT_TIME_LIMIT};
    if (library_read(&self->known, options, ckit_agent_name(agent), person))
        return plug_in(self, agent, options->via, error);
    on_destroy(self);
    return NULL;
}
