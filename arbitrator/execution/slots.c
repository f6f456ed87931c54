/* The messages and local calls that reach a role's slots, and what it advertises. */
#include "execution/execution.h"
#include "execution/holding.h"
#include "execution/work.h"
#include "step/notice.h"
#include "terms/index.h"
#include "terms/match.h"

static struct context *context_of(const struct slots *slots)
{
    return slots->role->arbitrator->context;
}

void slots_unsettle(struct slots *slots)
{
    list_add(&execution_of(slots->role->arbitrator)->unsettled_slots, &slots->unsettled);
    arbitrator_unsettle(slots->role->arbitrator);
}

/* ---- Offers ---- */

static const ckit_term *offered_pattern(const struct tree_node *node)
{
    return OWNER(node, struct ability, node)->pattern;
}

static uint32_t count_variables(const ckit_term *term)
{
    uint32_t count = term->kind == CKIT_VARIABLE && !is_wildcard(term);

    for (uint32_t i = 0; !term->ground && i < term->count; i++)
        count += count_variables(term->args[i]);
    return count;
}

/* Variables' names matter only if one is repeated. Without them, like offers share a listing. */
static const ckit_term *normalise(struct store *store, const ckit_term *pattern)
{
    struct bindings distinct = {0};

    bind_variables(&distinct, pattern);
    return distinct.count == count_variables(pattern) ? anonymise(store, pattern) : pattern;
}

static struct slots *slots_of(struct role *role)
{
    if (!role->slots) {
        role->slots = NEW(store_of(role->arbitrator), struct slots);
        role->slots->role = role;
        role->slots->link = link_open(role->arbitrator, role->arbitrator, role->name);
        role->slots->link->slots = role->slots;
    }
    return role->slots;
}

static void change_offers(struct slots *slots)
{
    slots->offers_changed = true;
    execution_expect_offers(link_at(context_of(slots), slots->link->peer_port));
    slots_unsettle(slots);
}

void slots_offer(struct role *role, const struct ability *wanted)
{
    struct slots *slots = slots_of(role);
    struct store *store = store_of(role->arbitrator);
    const ckit_term *pattern = normalise(store, wanted->pattern);
    struct ability *ability =
        OWNER(index_find(&slots->abilities, offered_pattern, pattern), struct ability, node);

    if (!ability) {
        ability = NEW(store, struct ability);
        ability->pattern = term_keep(pattern);
        index_add(&slots->abilities, offered_pattern, &ability->node);
    }
    ability->pricing = wanted->pricing;
    ability->price = wanted->price;
    ability->stop_limit = wanted->stop_limit;
    ability->together = wanted->together;
    change_offers(slots);
    EMIT(role->arbitrator, CKIT_EVENT_OFFER, .role = term_text(role->name), .term = pattern,
         .value = wanted->pricing == CKIT_PRICE_FIXED ? term_float(store, wanted->price) : NULL);
}

static void ability_destroy(struct slots *slots, struct ability *ability)
{
    tree_remove(&slots->abilities, &ability->node);
    term_release(&context_of(slots)->store, ability->pattern);
    DELETE(&context_of(slots)->store, ability);
}

bool slots_withdraw(struct slots *slots, const ckit_term *pattern)
{
    if (!slots)
        return false;

    struct store *store = &context_of(slots)->store;
    pattern = normalise(store, pattern);
    struct ability *ability =
        OWNER(index_find(&slots->abilities, offered_pattern, pattern), struct ability, node);
    if (!ability)
        return false;
    adverts_push(store, &slots->withdrawn, &(struct advert){.pattern = pattern, .withdrawn = true});
    ability_destroy(slots, ability);
    change_offers(slots);
    EMIT(slots->role->arbitrator, CKIT_EVENT_WITHDRAWN, .role = term_text(slots->role->name),
         .term = pattern);
    return true;
}

/* The last that covers the task: a pattern comes after a bare name, and a value after a variable.
 */
static const struct ability *ability_for(const struct slots *slots, const ckit_term *task)
{
    const struct ability *found = NULL;

    for (const struct tree_node *node = NULL;
         (node = index_covering(&slots->abilities, offered_pattern, node, task));)
        if (!found || ckit_compare(offered_pattern(node), found->pattern) > 0)
            found = OWNER(node, struct ability, node);
    return found;
}

/* ---- Messages ---- */

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)id, OWNER(node, struct holding, by_id)->id);
}

static struct holding *find(const struct slots *slots, ckit_id id)
{
    return slots ? TREE_FIND(&slots->holdings, &id, id_order, struct holding, by_id) : NULL;
}

static struct holding *holding_create(struct slots *slots, const struct message *order)
{
    struct holding *holding = NEW(&context_of(slots)->store, struct holding);

    holding->slots = slots;
    holding->id = order->id;
    holding->charge = charge_copy(&order->order.charge);
    holding->state = HOLDING_PRICING;
    slots->count[HOLDING_PRICING]++;
    tree_insert(&slots->holdings, &holding->by_id, &holding->id, id_order);
    return holding;
}

static void post_with_charge(const struct holding *holding, enum notice_kind kind)
{
    struct notice *notice = notice_post(context_of(holding->slots), kind, holding->id);

    notice->role = holding->slots->role;
    notice->charge = charge_copy(&holding->charge);
}

static void forget_question(struct deadline *deadline)
{
    holding_destroy(OWNER(deadline, struct holding, deadline));
}

static void on_quote(struct slots *slots, const struct message *message)
{
    const struct ability *ability = ability_for(slots, message->order.charge.task);
    struct holding *holding = holding_create(slots, message);

    holding->asker = message->order.asker;
    holding->slot = message->slot;
    if (ability && ability->pricing == CKIT_PRICE_ASK) {
        deadline_set(context_of(slots), &holding->deadline, message->order.budget, forget_question);
        post_with_charge(holding, NOTICE_PRICE);
    } else {
        slots_quote(slots, holding->id, ability && ability->pricing, ability ? ability->price : 0);
    }
}

static void on_claim(struct slots *slots, const struct message *message)
{
    const struct ability *ability = ability_for(slots, message->order.charge.task);
    struct holding *holding = holding_create(slots, message);

    if (!ability) {
        holding_refuse(holding, REFUSAL_UNOFFERED, "it no longer offers that");
        return;
    }
    holding->committed = message->kind == MESSAGE_INSTRUCT;
    holding->stop_limit = ability->stop_limit;
    holding->together = ability->together;
    holding_enter(holding, HOLDING_CLAIMING);
}

static void on_amendment(struct holding *holding, const struct message *message)
{
    if (message->kind == MESSAGE_CANCEL) {
        if (holding->state != HOLDING_KEPT)
            holding_stop(holding, message->reply.ending);
        return;
    }
    if (holding->state != HOLDING_STOPPING)
        holding->charge.share = message->order.charge.share;
    holding->committed = true;
    slots_unsettle(holding->slots);
    if (message->kind == MESSAGE_SHARE && holding->state == HOLDING_RUNNING)
        post_with_charge(holding, NOTICE_SHARE);
}

/* What is still running for the hold must not keep its slot afterwards. */
static void on_release(struct slots *slots, ckit_id hold)
{
    TREE_EACH (holding, &slots->holdings, struct holding, by_id)
        if (holding->charge.hold == hold && holding->state == HOLDING_KEPT)
            holding_destroy(holding);
        else if (holding->charge.hold == hold)
            holding->charge.hold = 0;
}

void slots_receive(struct slots *slots, const struct message *message)
{
    struct holding *holding;

    if (message->kind == MESSAGE_QUOTE)
        on_quote(slots, message);
    else if (message->kind == MESSAGE_RESERVE || message->kind == MESSAGE_INSTRUCT)
        on_claim(slots, message);
    else if (message->kind == MESSAGE_RELEASE)
        on_release(slots, message->id);
    else if ((holding = find(slots, message->id)))
        on_amendment(holding, message);
}

/* ---- The role's calls ---- */

bool slots_quote(struct slots *slots, ckit_id id, bool priced, double price)
{
    struct holding *holding = find(slots, id);

    if (!holding || holding->state != HOLDING_PRICING)
        return false;

    struct message *message = holding_reply(holding, MESSAGE_PRICE);
    message->slot = holding->slot;
    message->reply.asker = holding->asker;
    message->reply.priced = priced;
    message->reply.price = priced ? price : 0;
    holding_destroy(holding);
    return true;
}

static bool is_doing(const struct holding *holding)
{
    return holding && (holding->state == HOLDING_RUNNING || holding->state == HOLDING_STOPPING);
}

const struct charge *slots_charge(const struct slots *slots, ckit_id id)
{
    const struct holding *holding = find(slots, id);

    return is_doing(holding) || (holding && holding->state == HOLDING_PRICING) ? &holding->charge
                                                                               : NULL;
}

bool slots_is_doing(const struct slots *slots, ckit_id id)
{
    return is_doing(find(slots, id));
}

bool slots_keeps_together(const struct slots *slots, ckit_id id)
{
    return find(slots, id)->together;
}

bool slots_progress(struct slots *slots, ckit_id id, const ckit_term *value)
{
    const struct holding *holding = find(slots, id);

    if (!is_doing(holding))
        return false;
    holding_reply(holding, MESSAGE_PROGRESS)->reply.ending.result = term_keep(value);
    EMIT_WORK(slots->role->arbitrator, CKIT_EVENT_PROGRESS, &holding->charge, .id = id,
              .role = term_text(slots->role->name), .value = value);
    return true;
}

static void report(const struct holding *holding, struct ending ending)
{
    struct arbitrator *arbitrator = holding->slots->role->arbitrator;

    ending.share = holding->charge.share;
    ending.by = term_list(store_of(arbitrator), 1, &arbitrator->name);
    ending_assign(store_of(arbitrator), &holding_reply(holding, MESSAGE_REPORT)->reply.ending,
                  &ending);
}

/* What a role says of work that it did not carry through is read by why it stopped. */
static struct ending interpret(const struct holding *holding, struct ending said)
{
    if (said.outcome == CKIT_DONE || said.outcome == CKIT_FAILED || said.outcome == CKIT_LOST)
        return said;
    if (holding->state == HOLDING_RUNNING)
        return (struct ending){
            .outcome = CKIT_REFUSED, .refusal = REFUSAL_DECLINED, .reason = said.reason};

    struct ending ending = holding->end;
    ending.result = said.result;
    ending.reason = ending.reason ? ending.reason : said.reason;
    return ending;
}

bool slots_finish(struct slots *slots, ckit_id id, struct ending said)
{
    struct holding *holding = find(slots, id);

    if (!is_doing(holding) && !(holding && holding->state == HOLDING_OVERDUE))
        return false;

    struct ending ending = interpret(holding, said);
    EMIT_WORK(slots->role->arbitrator, CKIT_EVENT_ACTION_ENDED, &holding->charge, .id = id,
              .role = term_text(slots->role->name), .outcome = ending.outcome);
    if (holding->state == HOLDING_OVERDUE) {
        claims_regain_slot(holding);
        return true;
    }
    report(holding, ending);
    if (holding->charge.hold && holding->state == HOLDING_RUNNING)
        holding_enter(holding, HOLDING_KEPT);
    else
        holding_destroy(holding);
    return true;
}

void slots_give_up(struct slots *slots, ckit_id id)
{
    struct holding *holding = find(slots, id);

    if (!holding || holding->state != HOLDING_STOPPING)
        return;
    report(holding, ending_of(&context_of(slots)->store, CKIT_LOST, "it did not stop in time"));
    holding_enter(holding, HOLDING_OVERDUE);
}

/* ---- Settling ---- */

static int32_t level_of(const struct slots *slots)
{
    const struct holding *lowest = OWNER(tree_last(&slots->placed), struct holding, ranked);

    if (slots_unpromised(slots) > 0)
        return slots_empty(slots) > 0 ? CKIT_IDLE : CKIT_SPARE;
    return lowest ? lowest->charge.priority : LEVEL_UNABLE;
}

static void advertise(struct slots *slots)
{
    struct store *store = &context_of(slots)->store;
    int32_t level = level_of(slots);
    uint32_t idle = level == CKIT_IDLE ? (uint32_t)slots_empty(slots) : 0;

    if (!slots->offers_changed && level == slots->sent_level && idle == slots->sent_idle)
        return;
    if (slots->offers_changed || !slots->outbox.first)
        queue_push(&slots->outbox, message_create(store, MESSAGE_OFFERS, 0));

    struct reply *reply = &slots->outbox.first->reply;
    advert_array *adverts = &reply->adverts;
    *adverts = slots->withdrawn;
    TREE_EACH (ability, &slots->abilities, struct ability, node) {
        adverts_push(store, adverts,
                     &(struct advert){ability->pattern, level, idle, ability->price,
                                      ability->pricing, false});
        if (context_of(slots)->lease && ability->stop_limit > reply->wind_down)
            reply->wind_down = ability->stop_limit;
    }
    slots->withdrawn = (advert_array){0};
    slots->offers_changed = false;
    slots->sent_level = level;
    slots->sent_idle = idle;
}

static void flush(struct slots *slots)
{
    struct message *message;

    while ((message = queue_pop(&slots->outbox)))
        link_send(slots->link, message);
    list_remove(&execution_of(slots->role->arbitrator)->unsettled_slots, &slots->unsettled);
}

void slots_settle_all(struct arbitrator *arbitrator)
{
    LIST_EACH (slots, &execution_of(arbitrator)->unsettled_slots, struct slots, unsettled) {
        claims_settle(slots);
        slots->lingering = slots->calling && !slots->lingering;
        slots->calling = false;
        if (slots->lingering)
            continue;
        advertise(slots);
        flush(slots);
    }
}

void slots_close(struct slots *slots)
{
    struct store *store = &context_of(slots)->store;

    link_signal(slots->link, MESSAGE_LEAVE, 0);
    slots->turned_away = 0;
    TREE_EACH (holding, &slots->holdings, struct holding, by_id) {
        holding->charge.hold = 0;
        if (!slots_finish(slots, holding->id,
                          ending_of(store, CKIT_LOST,
                                    slots->role->arbitrator->crashed ? "its host crashed"
                                                                     : "its role was destroyed")))
            holding_destroy(holding);
    }
    flush(slots);
    link_signal(slots->link, MESSAGE_CLOSE, 0);
    link_close(slots->link);
    TREE_EACH (ability, &slots->abilities, struct ability, node)
        ability_destroy(slots, ability);
    adverts_free(store, &slots->withdrawn);
    slots->role->slots = NULL;
    DELETE(store, slots);
}
