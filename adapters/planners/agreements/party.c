/* The role: the tasks that it takes, the facts that it shows, and its turn. */
#include "party.h"

#include "planning/bulletin.h"

#include <stdlib.h>
#include <string.h>

const char *party_peer(const party *side)
{
    return word(side->shared.names[side->peer]);
}

void party_note(const party *side, const char *name, const ckit_term *detail)
{
    ckit_note(side->kit, ckit_role_agent(side->role), name, detail);
}

/* ---- Its turn ---- */

static void show_space(const party *side, builder *facts, space *tasks, const char *name)
{
    static const char *const states[] = {[OPEN] = "open", [ACHIEVED] = "done", [FAILED] = "failed"};
    ckit *kit = side->kit;
    const ckit_term *self = tasks->names[side->self];
    EACH_TASK (each, tasks) {
        const ckit_term *id = space_id(tasks, name[0], each->id);
        const ckit_term *whole = each->parent ? space_id(tasks, name[0], each->parent) : NULL;
        if (each->purpose.shared)
            whole = space_id(tasks, 's', each->purpose.shared);
        progress state = tasks == &side->shared ? task_state(tasks, each) : each->progress;
        bulletin_add(facts, TERM(kit, name, self, id, task_as_step(tasks, each)),
                     ckit_string(kit, states[state]));
        if (whole)
            bulletin_add(facts, TERM(kit, "part_of", self, id), whole);
        if (each->effort.awaits && each->doers != side->self)
            bulletin_add(facts,
                         TERM(kit, "part_of", self, space_id(tasks, 's', each->effort.awaits)), id);
    }
}

static void show(party *side)
{
    ckit *kit = side->kit;
    builder facts = {0};
    show_space(side, &facts, &side->shared, "shared");
    show_space(side, &facts, &side->private, "private");
    EACH_MOVE (each, &side->heard)
        if (each->verdict == UNANSWERED)
            bulletin_add(&facts,
                         TERM(kit, "proposal", side->shared.names[side->self],
                              ckit_int(kit, each->number), each->act.words),
                         ckit_bool(kit, true));
    bulletin_post(&facts, side->role, &side->told);
}

/* It shows and writes nothing until it has come to rest, unless that takes long. */
static void on_turn(ckit *kit, void *context)
{
    enum { MAX_ROUNDS = 64 };
    (void)kit;
    party *side = context;
    side->is_stirred = true;
    for (int round = 0; side->is_stirred && round < MAX_ROUNDS; round++) {
        side->is_stirred = false;
        dialogue_turn(side);
        pursuit_turn(side);
    }
    show(side);
    letters_turn(side);
    side->turn = 0;
    if (side->is_stirred)
        party_ring(side);
}

void party_ring(party *side)
{
    side->is_stirred = true;
    if (!side->turn)
        side->turn =
            ckit_after(side->kit, 0, &(ckit_timer_options){.role = side->role}, on_turn, side);
}

/* ---- Its tasks ---- */

static const char *propose(party *side, const ckit_instruction *instruction)
{
    act said;
    int64_t spoken;
    const char *fault = act_aim(&side->shared, item(instruction->task, 0), &said);
    return fault ? fault : dialogue_speak(side, said, instruction->id, &spoken);
}

/* `accept` and `reject` take the proposal's number, or else answer the oldest. */
static const char *answer(party *side, const ckit_instruction *instruction)
{
    const ckit_term *asked = instruction->task, *which = item(asked, 0), *reason = item(asked, 1);
    EACH_MOVE (each, &side->heard) {
        if (each->verdict != UNANSWERED || (which && number(which) != each->number))
            continue;
        const char *fault = NULL;
        if (is_word(asked, "accept"))
            fault = dialogue_answer(side, each, NULL);
        else if (reason && !act_fits(reason))
            fault = TOO_LARGE;
        else if (reason && ckit_kind_of(reason) != CKIT_STRING)
            dialogue_answer(side, each, ckit_text(side->kit, reason));
        else
            dialogue_answer(side, each, reason ? word(reason) : "it gives no reason");
        if (!fault)
            ckit_finish(side->role, instruction->id, CKIT_DONE, each->act.words, NULL);
        return fault;
    }
    return "no such proposal is waiting for an answer";
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    party *side = context;
    const ckit_term *asked = instruction->task, *step = item(asked, 0);
    purpose served = {.instruction = instruction->id, .priority = instruction->priority};
    const char *fault;
    if (is_word(asked, "propose"))
        fault = propose(side, instruction);
    else if (is_word(asked, "intend"))
        fault = pursuit_adopt(side, step, side->self, served);
    else if (is_word(asked, "share"))
        fault = pursuit_adopt(side, step, UNDECIDED, served);
    else if (is_word(asked, "request"))
        fault = pursuit_adopt(side, step, side->peer, served);
    else
        fault = answer(side, instruction);
    if (fault)
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, fault);
    party_ring(side);
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    party *side = context;
    for (size_t i = side->private.count; i-- > 0;)
        if (side->private.tasks[i].purpose.instruction == instruction)
            pursuit_drop(side, side->private.tasks[i].id);
    for (size_t i = side->spoken.count; i-- > 0;)
        if (side->spoken.items[i].instruction == instruction)
            move_remove(side, &side->spoken, &side->spoken.items[i]);
    ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
    party_ring(side);
}

/* ---- Its life ---- */

static void on_start(ckit_role *role, void *context)
{
    (void)role;
    party_ring(context);
}

static bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    (void)role;
    party *side = context;
    bool is_taken = strcmp(from, party_peer(side)) == 0 && letters_receive(side, content);
    if (is_taken)
        party_ring(side);
    return is_taken;
}

static void on_undelivered(ckit_role *role, const char *to, const ckit_term *content,
                           const char *reason, void *context)
{
    (void)role;
    (void)to;
    (void)content;
    letters_return(context, reason);
}

static void on_destroy(void *context)
{
    party *side = context;
    while (side->spoken.count)
        move_remove(side, &side->spoken, side->spoken.items);
    while (side->heard.count)
        move_remove(side, &side->heard, side->heard.items);
    space_clear(&side->private);
    space_clear(&side->shared);
    outline_free(&side->library.text);
    const ckit_term *kept[] = {side->via, side->told, side->library.names, side->post.position};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        ckit_release(side->kit, kept[i]);
    free(side);
}

static bool name_the_sides(party *side, const char *self, const char *peer)
{
    ckit *kit = side->kit;
    side->self = strcmp(self, peer) < 0 ? KEEPER : OTHER;
    side->peer = side->self == KEEPER ? OTHER : KEEPER;
    side->library.names = ckit_keep(LIST(kit, variable_named(kit, "self"), ckit_string(kit, self),
                                         variable_named(kit, "peer"), ckit_string(kit, peer)));
    side->shared.names[side->self] = item(side->library.names, 1);
    side->shared.names[side->peer] = item(side->library.names, 3);
    side->private = side->shared;
    return side->library.names != NULL;
}

static bool prepare(party *side, const char *self, const char *peer,
                    const ckit_agreements_options *options, ckit_error *error)
{
    if (!peer || !*peer || strcmp(self, peer) == 0)
        return refuse(error, CKIT_INVALID, "an agreement needs another agent to be made with");
    if (!name_the_sides(side, self, peer) ||
        (options->via && !(side->via = ckit_keep(ckit_string(side->kit, options->via)))))
        return refuse_as_kit(error, side->kit);
    side->library.text = (outline){.kit = side->kit,
                                   .path = options->recipes ? options->recipes : "recipes",
                                   .text = options->recipes_text,
                                   .report = keep_first_fault,
                                   .context = error};
    return (!options->recipes && !options->recipes_text) || recipes_read(&side->library.text);
}

static ckit_role *plug_in(party *side, ckit_agent *agent, ckit_error *error)
{
    static const ckit_role_table table = {.size = sizeof table,
                                          .start = on_start,
                                          .instruct = on_instruct,
                                          .cancel = on_cancel,
                                          .destroy = on_destroy,
                                          .message = on_message,
                                          .undelivered = on_undelivered};
    ckit_role_options options = {.name = "agreements",
                                 .table = &table,
                                 .context = side,
                                 .slots = 2 * CKIT_MAX_AGREEMENTS_SPACE_TASKS,
                                 .claims = LETTER};
    ckit_role *role = role_open(agent, &options, ckit_parse(side->kit, PARTY_OFFERS), error);
    if (role)
        side->role = role;
    return role;
}

ckit_role *ckit_agreements_create(ckit_agent *agent, const char *peer,
                                  const ckit_agreements_options *options, ckit_error *error)
{
    ckit_agreements_options given = options ? *options : (ckit_agreements_options){0};
    ckit_error unread;
    error = error ? error : &unread;
    *error = (ckit_error){0};
    if (!agent)
        return refuse(error, CKIT_INVALID, "there is no agent to give the role to");
    party *side = calloc(1, sizeof *side);
    if (!side)
        return refuse(error, CKIT_NO_MEMORY, "out of memory");
    side->kit = side->shared.kit = side->private.kit = ckit_agent_kit(agent);
    side->follows = given.follows;
    side->is_manual = given.manual;
    side->post = (correspondence){.acknowledged = -1, .heard = -1};
    if (prepare(side, ckit_agent_name(agent), peer, &given, error))
        return plug_in(side, agent, error);
    on_destroy(side);
    return NULL;
}
