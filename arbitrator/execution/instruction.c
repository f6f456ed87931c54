/* Moves instructions through their states, and keeps their work's counts. */
#include "execution/instruction.h"

#include "execution/allowance.h"
#include "execution/hold.h"
#include "execution/outbox.h"
#include "execution/outcome.h"
#include "execution/owner.h"
#include "execution/resync.h"
#include "execution/team.h"

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)id, OWNER(node, struct instruction, by_id)->id);
}

static int link_order(const void *key, const struct tree_node *node)
{
    const struct link *a = key, *b = OWNER(node, struct instruction, in_work)->link;
    int order = ckit_compare(a->peer, b->peer);

    return order ? order : COMPARE(a->port, b->port);
}

static int rank_order(const void *charge, const struct tree_node *node)
{
    return charge_rank(charge, &OWNER(node, struct instruction, unanswered)->work->charge);
}

struct instruction *instruction_find(const struct arbitrator *arbitrator, ckit_id id)
{
    return TREE_FIND(&execution_of(arbitrator)->instructions, &id, id_order, struct instruction,
                     by_id);
}

struct instruction *instruction_on(const struct work *work, const struct link *link)
{
    return TREE_FIND(&work->instructions, link, link_order, struct instruction, in_work);
}

uint32_t instructions_ahead(const struct link *link, const struct charge *charge)
{
    return tree_count_before(&link->unanswered, charge, rank_order);
}

static uint32_t flags_of(const struct instruction *instruction)
{
    enum link_side side = instruction->link->side;

    return (side == LINK_TO_ROLE ? CKIT_FLAG_TO_ROLE : 0) |
           (side == LINK_TO_SUPERIOR ? CKIT_FLAG_DESIRE : 0) |
           (instruction->committed ? 0 : CKIT_FLAG_RESERVE) |
           (instruction->work->charge.offline ? CKIT_FLAG_OFFLINE : 0);
}

static void log_issued(const struct instruction *instruction)
{
    const struct work *work = instruction->work;

    EMIT_WORK(work->arbitrator, CKIT_EVENT_ISSUED, &work->charge, .id = instruction->id,
              .parent = work->owner ? 0 : work->id, .placement = work->charge.placement,
              .peer = term_text(instruction->link->peer), .flags = flags_of(instruction));
}

/* Until it is accepted or over, the constituent's offers may not show it. */
static void mark_answered(struct instruction *instruction)
{
    if (!tree_is_linked(&instruction->unanswered))
        return;
    tree_remove(&instruction->link->unanswered, &instruction->unanswered);
    offers_review_engagement(instruction->link, true);
}

static void enter(struct instruction *instruction, enum instruction_state state)
{
    struct work *work = instruction->work;
    bool was_active = instruction_is_active(instruction);

    work->count[instruction->state]--;
    work->count[instruction->state = state]++;
    if (state >= INSTRUCTION_ACCEPTED)
        mark_answered(instruction);
    if (was_active != instruction_is_active(instruction))
        team_reshare(work);
    team_recount(work);
}

void instruction_send(struct instruction *instruction, enum message_kind kind)
{
    const struct work *work = instruction->work;
    const struct regard *regard = regard_find(work, instruction->link);
    struct order *order = &outbox_stage(instruction->link, kind, instruction->id)->order;

    order->charge = charge_copy(&work->charge);
    order->charge.share = instruction->share;
    order->charge.allowance = instruction->allowance;
    order->charge.yields = instruction->issue.yields;
    order->charge.idle_only = instruction->issue.idle_only;
    order->parent = work->owner ? work->parent : work->id;
    if (regard && (kind == MESSAGE_RESERVE || kind == MESSAGE_INSTRUCT))
        order->quotes = term_keep(regard->quotes);
}

void instruction_issue(struct work *work, struct link *link, struct terms_of_issue issue)
{
    struct arbitrator *arbitrator = work->arbitrator;
    struct instruction *instruction = NEW(store_of(arbitrator), struct instruction);

    instruction->work = work;
    instruction->link = link;
    instruction->id = next_id(arbitrator->context);
    instruction->issue = issue;
    instruction->allowance = allowance_for(work, link);
    instruction->share = work->charge.share;
    work->count[INSTRUCTION_RESERVING]++;
    tree_insert(&execution_of(arbitrator)->instructions, &instruction->by_id, &instruction->id,
                id_order);
    tree_insert(&work->instructions, &instruction->in_work, link, link_order);
    tree_insert(&link->unanswered, &instruction->unanswered, &work->charge, rank_order);
    list_add(&link->instructions, &instruction->in_link);
    offers_review_engagement(link, false);
    hold_touch(work, link, false);
    if (issue.reserve) {
        log_issued(instruction);
        instruction_send(instruction, MESSAGE_RESERVE);
    } else {
        instruction_commit(instruction);
    }
}

void instruction_commit(struct instruction *instruction)
{
    struct work *work = instruction->work;

    if (work->done > 0 && work->vacated.count > 0)
        instruction->share = work->vacated.items[--work->vacated.count];
    if (work->owner)
        work->owner->recruited = true;
    instruction->unsent = instruction->committed = true;
    log_issued(instruction);
    enter(instruction, INSTRUCTION_SENT);
}

void instruction_share(struct instruction *instruction, ckit_share share)
{
    bool changed = share.k != instruction->share.k || share.n != instruction->share.n;

    instruction->share = share;
    if (instruction->unsent)
        instruction_send(instruction,
                         instruction->issue.reserve ? MESSAGE_COMMIT : MESSAGE_INSTRUCT);
    else if (changed)
        instruction_send(instruction, MESSAGE_SHARE);
    instruction->unsent = false;
    LIST_EACH (owner, &instruction->servers, struct owner, serving)
        if (changed) {
            owner->work->charge.share = share;
            team_reshare(owner->work);
        }
}

void instruction_stop(struct instruction *instruction, struct ending ending)
{
    if (instruction->state == INSTRUCTION_STOPPING)
        return;
    if (instruction->unsent)
        instruction_share(instruction, instruction->share);
    enter(instruction, INSTRUCTION_STOPPING);
    ending_assign(store_of(instruction->work->arbitrator),
                  &outbox_stage(instruction->link, MESSAGE_CANCEL, instruction->id)->reply.ending,
                  &ending);
    resync_note_stop(instruction);
}

void instruction_presume_stopping(struct instruction *instruction)
{
    enter(instruction, INSTRUCTION_STOPPING);
    work_touch(instruction->work);
}

void instruction_on_reserved(struct instruction *instruction)
{
    if (instruction->state == INSTRUCTION_RESERVING)
        enter(instruction, INSTRUCTION_RESERVED);
    work_touch(instruction->work);
}

void instruction_on_accept(struct instruction *instruction, bool started)
{
    struct work *work = instruction->work;

    if (instruction_is_active(instruction) && instruction->state != INSTRUCTION_STARTED)
        enter(instruction, started ? INSTRUCTION_STARTED : INSTRUCTION_ACCEPTED);
    if (started && !instruction->has_started) {
        instruction->has_started = true;
        hold_touch(work, instruction->link, true);
        outcome_note_start(instruction);
    }
    outcome_note_progress(work);
    work_touch(work);
}

void instruction_dismiss_servers(struct instruction *instruction)
{
    struct store *store = store_of(instruction->work->arbitrator);

    LIST_EACH (owner, &instruction->servers, struct owner, serving)
        work_end(owner->work,
                 ending_of(store, CKIT_CANCELLED, "the instruction that it serves is over"), true);
}

static void retire(struct instruction *instruction, const struct ending *ending)
{
    struct work *work = instruction->work;
    struct arbitrator *arbitrator = work->arbitrator;
    bool was_stopping = instruction->state == INSTRUCTION_STOPPING;
    struct ending undone;

    if (ending->outcome == CKIT_DONE && team_share_was_missed(instruction, ending->share)) {
        undone = ending_of(store_of(arbitrator), CKIT_PREEMPTED, "its share changed too late");
        ending = &undone;
    }
    EMIT_WORK(arbitrator, CKIT_EVENT_REPORTED, &work->charge, .id = instruction->id,
              .peer = term_text(instruction->link->peer), .flags = flags_of(instruction),
              ENDING_FIELDS(ending));
    resync_forget(instruction);
    work->done += ending->outcome == CKIT_DONE;
    if (ending->outcome != CKIT_DONE && instruction->committed && !instruction->relieved)
        *ARRAY_PUSH(store_of(arbitrator), &work->vacated) = instruction->share;
    enter(instruction, INSTRUCTION_STOPPING);
    work->count[INSTRUCTION_STOPPING]--;
    tree_remove(&execution_of(arbitrator)->instructions, &instruction->by_id);
    tree_remove(&work->instructions, &instruction->in_work);
    list_remove(&instruction->link->instructions, &instruction->in_link);
    hold_release(arbitrator, instruction->id);
    outcome_note_report(instruction, ending, was_stopping);
    work_touch(work);
    if (instruction->report) {
        ending_release(store_of(arbitrator), instruction->report);
        DELETE(store_of(arbitrator), instruction->report);
    }
    DELETE(store_of(arbitrator), instruction);
}

void instruction_on_report(struct instruction *instruction, const struct ending *ending)
{
    struct store *store = store_of(instruction->work->arbitrator);

    if (instruction->report)
        return;
    if (!instruction->servers.first) {
        retire(instruction, ending);
        return;
    }
    instruction->report = NEW(store, struct ending);
    ending_assign(store, instruction->report, ending);
    instruction_dismiss_servers(instruction);
}

void instruction_lost_server(struct instruction *instruction)
{
    if (instruction->report && !instruction->servers.first)
        retire(instruction, instruction->report);
}
