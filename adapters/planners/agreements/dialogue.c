/* Proposals, requests and their answers.
 *
 * Either side may propose, and the other decides. But accepted proposals take effect in one order
 * only: the keeper applies each, when it accepts or hears of the acceptance, and the other side
 * copies the result. So proposals that cross cannot leave the two with different spaces. */
#include "party.h"

#include <string.h>

move *move_find(moves *all, int64_t number)
{
    EACH_MOVE (each, all)
        if (each->number == number)
            return each;
    return NULL;
}

void move_remove(party *side, moves *all, move *removed)
{
    if (!removed)
        return;
    ckit_release(side->kit, removed->act.words);
    ckit_release(side->kit, removed->detail);
    move *end = all->items + --all->count;
    memmove(removed, removed + 1, (size_t)(end - removed) * sizeof *removed);
}

static bool move_is_request(const move *made)
{
    return is_form(made->act.words, "request", 1);
}

static move *move_add(moves *all, move added)
{
    if (all->count == CKIT_MAX_AGREEMENTS_PROPOSALS)
        return NULL;
    ckit_keep(added.act.words);
    all->items[all->count] = added;
    return &all->items[all->count++];
}

/* ---- The shared space ---- */

static const char *objection(party *side, act tried)
{
    space next;
    int64_t id;
    const char *fault = act_try(&side->shared, tried, &next, &id);
    space_clear(&next);
    return fault;
}

static void replace_space(party *side, space *next)
{
    if (next->version != side->shared.version)
        party_note(side, "agreed", act_decode(next->last_act).words);
    pursuit_stop_outdated(side, next);
    space_clear(&side->shared);
    space_copy(&side->shared, next);
}

static const char *enact(party *side, act agreed, const ckit_term **detail)
{
    space next;
    int64_t id;
    const char *fault = act_try(&side->shared, agreed, &next, &id);
    if (!fault)
        replace_space(side, &next);
    space_clear(&next);
    *detail = fault ? ckit_string(side->kit, fault) : ckit_int(side->kit, id);
    return fault;
}

/* A keeper that has restarted gets its space back in this way too. */
void dialogue_take_space(party *side, space *theirs)
{
    EACH_TASK (own, &side->shared) {
        task *other = space_find(theirs, own->id);
        if (!other || other->revision != own->revision)
            continue;
        other->effort = own->effort;
        if (own->progress > other->progress)
            task_end(theirs, other, own->progress, own->reason);
        else if (other->progress > own->progress)
            task_end(&side->shared, own, other->progress, other->reason);
    }
    if (theirs->version > side->shared.version)
        replace_space(side, theirs);
}

/* ---- Speaking ---- */

const char *dialogue_speak(party *side, act said, ckit_id instruction, int64_t *number)
{
    move made = {.number = side->last_move + 1, .act = said, .instruction = instruction};
    bool is_request = !instruction && move_is_request(&made);
    const char *fault = is_request ? NULL : objection(side, said);
    if (fault)
        return fault;
    if (!move_add(&side->spoken, made))
        return "too many proposals and requests are open";
    *number = ++side->last_move;
    party_note(side, is_request ? "requests" : "proposes",
               is_request ? item(said.words, 0) : said.words);
    return NULL;
}

static void close_move(party *side, move *spoken, bool succeeded, const ckit_term *detail)
{
    if (spoken->instruction && succeeded)
        ckit_finish(side->role, spoken->instruction, CKIT_DONE,
                    space_id(&side->shared, 's', number(detail)), NULL);
    else if (spoken->instruction)
        ckit_finish(side->role, spoken->instruction, CKIT_FAILED, NULL, word(detail));
    pursuit_conclude(side, spoken->number, succeeded, detail);
    move_remove(side, &side->spoken, spoken);
}

void dialogue_take_answer(party *side, move *spoken, verdict given, const ckit_term *detail,
                          act reading)
{
    if (given == ACCEPTED && move_is_request(spoken))
        spoken->verdict = ACCEPTED;
    else if (given == ACCEPTED && side->self == KEEPER) {
        bool succeeded = !enact(side, reading, &detail);
        close_move(side, spoken, succeeded, detail);
    } else if (given != UNANSWERED)
        close_move(side, spoken, given == ACCEPTED || given == FULFILLED, detail);
}

/* ---- Hearing ---- */

/* How bare steps could go on with a shared task: by saying who does it, or by decomposing it. */
static const ckit_term *continuation(party *side, const task *open, const ckit_term *steps)
{
    ckit *kit = side->kit;
    task step = {0};
    if (count_of(steps) == 1 && !step_read(&side->shared, item(steps, 0), &step) && step.doers &&
        same(step.what, open->what))
        return TERM(kit, "bind", open->what, ckit_string(kit, "agent"),
                    step.doers == BOTH ? ckit_string(kit, "both") : side->shared.names[step.doers]);
    if (recipes_explain(&side->library, open->what, steps))
        return TERM(kit, "decompose", open->what, steps);
    return NULL;
}

/* The latest task is the likeliest to be what the talk is about. */
static act interpret(party *side, const ckit_term *steps)
{
    for (size_t i = side->shared.count; i-- > 0;) {
        const task *open = &side->shared.tasks[i];
        act reading = {continuation(side, open, steps), open->id, open->revision};
        if (reading.words && !objection(side, reading))
            return reading;
    }
    return (act){.words = TERM(side->kit, "introduce", steps)};
}

void dialogue_hear(party *side, int64_t number, act said)
{
    if (!act_fits(said.words))
        return;
    bool is_ambiguous = ckit_kind_of(said.words) == CKIT_LIST;
    act reading = is_ambiguous ? interpret(side, said.words) : said;
    if (!act_fits(reading.words))
        reading = said;
    if (!move_add(&side->heard, (move){.number = number, .act = reading}))
        return;
    if (is_ambiguous)
        party_note(side, "understands", reading.words);
    if (side->is_manual)
        party_note(side, "considers",
                   TERM(side->kit, "proposal", ckit_int(side->kit, number), reading.words));
}

/* ---- Answering ---- */

const char *dialogue_answer(party *side, move *heard, const char *reason)
{
    const ckit_term *words = heard->act.words, *detail = NULL;
    if (!reason && move_is_request(heard))
        reason = pursuit_adopt(
            side, TERM(side->kit, "by", side->shared.names[side->self], item(words, 0)), side->self,
            (purpose){.request = heard->number});
    else if (!reason)
        reason = objection(side, heard->act);
    party_note(side, reason ? "rejects" : "accepts", words);
    if (!reason && !move_is_request(heard) && side->self == KEEPER)
        enact(side, heard->act, &detail);
    heard->verdict = reason ? REJECTED : ACCEPTED;
    assign(side->kit, &heard->detail,
           reason ? formatted(side->kit, "%s rejects it: %s", word(side->shared.names[side->self]),
                              reason)
                  : detail);
    return reason;
}

/* Whether the move would give this side a task that its library refuses, or a part in one. */
static bool is_unwelcome(party *side, const move *heard)
{
    if (move_is_request(heard))
        return recipes_mention(&side->library, "refuse", item(heard->act.words, 0));
    space next;
    int64_t id;
    bool is_refused = false;
    if (!act_try(&side->shared, heard->act, &next, &id))
        EACH_TASK (each, &next)
            is_refused |= each->revision > side->shared.version &&
                          (each->doers & side->self || (!each->doers && !each->parent)) &&
                          recipes_mention(&side->library, "refuse", each->what);
    space_clear(&next);
    return is_refused;
}

/* The keeper ends the proposals that can no longer take effect, so nobody is asked about them. */
void dialogue_turn(party *side)
{
    bool is_keeper = side->self == KEEPER;
    EACH_MOVE (heard, &side->heard) {
        if (heard->verdict != UNANSWERED)
            continue;
        if (!side->is_manual)
            dialogue_answer(side, heard, is_unwelcome(side, heard) ? "it will not do that" : NULL);
        else if (is_keeper && !move_is_request(heard) && objection(side, heard->act))
            dialogue_answer(side, heard, NULL);
    }
    for (size_t i = side->spoken.count; is_keeper && i-- > 0;) {
        move *spoken = &side->spoken.items[i];
        const char *fault = move_is_request(spoken) ? NULL : objection(side, spoken->act);
        if (fault)
            close_move(side, spoken, false, ckit_string(side->kit, fault));
    }
}
