/* The changes of state of a holding. */
#include "execution/holding.h"

#include "execution/work.h"
#include "step/notice.h"

static struct context *context_of(const struct holding *holding)
{
    return holding->slots->role->arbitrator->context;
}

static struct tree *ranking_for(struct slots *slots, enum holding_state state)
{
    if (state > HOLDING_KEPT)
        return NULL;
    return state <= HOLDING_RESERVED ? &slots->claims : &slots->placed;
}

static int rank_order(const void *charge, const struct tree_node *node)
{
    return charge_rank(charge, &OWNER(node, struct holding, ranked)->charge);
}

static int waiting_order(const void *charge, const struct tree_node *node)
{
    return charge_rank(charge, &OWNER(node, struct holding, waiting)->charge);
}

void holding_enter(struct holding *holding, enum holding_state state)
{
    struct slots *slots = holding->slots;
    struct tree *from = ranking_for(slots, holding->state), *to = ranking_for(slots, state);

    slots->count[holding->state]--;
    slots->count[holding->state = state]++;
    deadline_clear(context_of(holding), &holding->deadline);
    if (from != to)
        tree_remove(from, &holding->ranked);
    if (to && !tree_is_linked(&holding->ranked))
        tree_insert(to, &holding->ranked, &holding->charge, rank_order);
    tree_remove(&slots->waiting, &holding->waiting);
    if (state == HOLDING_NEXT)
        tree_insert(&slots->waiting, &holding->waiting, &holding->charge, waiting_order);
    slots_unsettle(slots);
}

void holding_destroy(struct holding *holding)
{
    struct slots *slots = holding->slots;
    struct store *store = &context_of(holding)->store;

    holding_enter(holding, HOLDING_PRICING); /* which has no place and no rank */
    slots->count[HOLDING_PRICING]--;
    tree_remove(&slots->holdings, &holding->by_id);
    charge_release(store, &holding->charge);
    ending_release(store, &holding->end);
    DELETE(store, holding);
}

struct message *holding_reply(const struct holding *holding, enum message_kind kind)
{
    struct message *message = message_create(&context_of(holding)->store, kind, holding->id);

    queue_push(&holding->slots->outbox, message);
    slots_unsettle(holding->slots);
    return message;
}

/* Reports and destroys it. */
static void holding_end(struct holding *holding, struct ending ending)
{
    ending_assign(&context_of(holding)->store,
                  &holding_reply(holding, MESSAGE_REPORT)->reply.ending, &ending);
    holding_destroy(holding);
}

void holding_refuse(struct holding *holding, enum refusal refusal, const char *reason)
{
    struct ending ending = ending_of(&context_of(holding)->store, CKIT_REFUSED, reason);

    ending.refusal = refusal;
    holding_end(holding, ending);
}

static void pass_stop_limit(struct deadline *deadline)
{
    const struct holding *holding = OWNER(deadline, struct holding, deadline);

    notice_post(context_of(holding), NOTICE_KILL, holding->id)->role = holding->slots->role;
}

/* Stopping at the very limit is in time, so whatever else is due now goes first. */
static void reach_stop_limit(struct deadline *deadline)
{
    deadline_set(context_of(OWNER(deadline, struct holding, deadline)), deadline, 0,
                 pass_stop_limit);
}

static void ask_to_stop(struct holding *holding, const struct ending *ending)
{
    struct role *role = holding->slots->role;
    struct context *context = context_of(holding);
    struct instruction *instruction = instruction_find(role->arbitrator, holding->id);

    holding_enter(holding, HOLDING_STOPPING);
    ending_assign(&context->store, &holding->end, ending);
    deadline_set(context, &holding->deadline, holding->stop_limit, reach_stop_limit);
    notice_post(context, NOTICE_CANCEL, holding->id)->role = role;
    holding->slots->calling = true;
    EMIT_WORK(role->arbitrator, CKIT_EVENT_STOPPING, &holding->charge, .id = holding->id,
              .role = term_text(role->name), ENDING_FIELDS(ending));
    instruction_dismiss_servers(instruction);
}

void holding_stop(struct holding *holding, struct ending ending)
{
    if (holding->state == HOLDING_RUNNING)
        ask_to_stop(holding, &ending);
    else if (holding->state == HOLDING_KEPT)
        holding_destroy(holding);
    else if (holding->state <= HOLDING_NEXT)
        holding_end(holding, ending);
}

int64_t slots_unpromised(const struct slots *slots)
{
    return (int64_t)slots->role->slot_count - slots->count[HOLDING_OVERDUE] -
           tree_count(&slots->placed);
}

int64_t slots_empty(const struct slots *slots)
{
    return slots_unpromised(slots) - slots->count[HOLDING_STOPPING];
}
