/* Quotes travel as a list of [constituent, price or false, its own quotes or false]. */
#include "execution/pricing.h"

#include "execution/outbox.h"

struct pricing_round {
    struct tree_node node; /* in the trade, unless it is for somebody else's question */
    struct list_node under_way;
    struct work *work;
    ckit_id id;
    uint32_t wanted;
    struct roll roll;
    struct deadline deadline;
};

static int rank_order(const void *charge, const struct tree_node *node)
{
    return charge_rank(charge, &OWNER(node, struct pricing_round, node)->work->charge);
}

static bool is_question(const struct work *work)
{
    return work->kind == WORK_QUOTE || work->kind == WORK_SURVEY;
}

static bool must_be_asked(const struct option *option)
{
    return option->offer->advert.pricing == CKIT_PRICE_ASK && !option->quoted && !option->blocked;
}

bool pricing_is_needed(const struct shortlist *list)
{
    uint32_t quoted = 0, free = 0;
    bool unasked = false;

    for (uint32_t i = 0; i < list->options.count; i++) {
        const struct option *option = &list->options.items[i];
        quoted += option->quoted && !option->blocked;
        free += !option->blocked;
        unasked |= must_be_asked(option);
    }
    return unasked && quoted < list->wanted && (free > list->wanted || is_question(list->work));
}

static uint64_t capacity_of(const struct shortlist *list)
{
    uint64_t capacity = 0;

    for (uint32_t i = 0; i < list->options.count; i++) {
        const struct option *option = &list->options.items[i];
        if (!option->blocked)
            capacity += option->offer->advert.idle > 0 ? option->offer->advert.idle : 1;
    }
    return capacity;
}

/* Work that would be left with no choice waits too, since it then need not ask. */
bool pricing_is_crowded(const struct shortlist *list, bool would_ask)
{
    const struct work *work = list->work;
    const struct option *best = list->options.items;

    if (!work->trade->pricing.root || is_question(work) || best->candidate.preferred ||
        (list->only && !would_ask))
        return false;

    int64_t room = (int64_t)capacity_of(list) - list->wanted - would_ask;
    TREE_EACH (round, &work->trade->pricing, struct pricing_round, node) {
        if (charge_rank(&round->work->charge, &work->charge) >= 0)
            break;
        if (regard_find(round->work, best->offer->link) && (room -= round->wanted) < 0)
            return true;
    }
    return false;
}

void pricing_abandon(struct work *work)
{
    struct pricing_round *round = work->pricing;
    struct arbitrator *arbitrator = work->arbitrator;

    if (!round)
        return;
    if (tree_is_linked(&round->node)) {
        tree_remove(&work->trade->pricing, &round->node);
        waiting_wake(work->trade, NULL, NULL);
        if (--execution_of(arbitrator)->pricing == 0)
            waiting_wake_all(arbitrator); /* teams have been holding back from growing */
    }
    list_remove(&execution_of(arbitrator)->pricing_rounds, &round->under_way);
    deadline_clear(arbitrator->context, &round->deadline);
    roll_free(store_of(arbitrator), &round->roll);
    DELETE(store_of(arbitrator), round);
    work->pricing = NULL;
}

static void finish(struct work *work)
{
    pricing_abandon(work);
    work_touch(work);
    if (work->growing)
        ticket_ready(work->growing);
}

static void stop_waiting(struct deadline *deadline)
{
    finish(OWNER(deadline, struct pricing_round, deadline)->work);
}

static void ask(const struct shortlist *list, struct link *link, ckit_time budget)
{
    struct work *work = list->work;
    struct message *message = outbox_stage(link, MESSAGE_QUOTE, work->pricing->id);

    message->slot = roll_add(&work->pricing->roll, link);
    message->order.charge = charge_copy(&work->charge);
    message->order.charge.idle_only = list->idle_only;
    message->order.asker = work->id;
    message->order.budget = budget;
}

void pricing_start(const struct shortlist *list)
{
    struct work *work = list->work;
    struct context *context = work->arbitrator->context;
    struct pricing_round *round = NEW(&context->store, struct pricing_round);
    ckit_time budget = work->kind == WORK_QUOTE ? work->quote.budget : context->patience;

    work->pricing = round;
    round->work = work;
    round->wanted = list->wanted;
    round->id = next_id(context);
    list_add(&execution_of(work->arbitrator)->pricing_rounds, &round->under_way);
    deadline_set(context, &round->deadline, budget, stop_waiting);
    if (!is_question(work)) {
        tree_insert(&work->trade->pricing, &round->node, &work->charge, rank_order);
        execution_of(work->arbitrator)->pricing++;
    }
    for (uint32_t i = 0; i < list->options.count; i++) {
        const struct option *option = &list->options.items[i];
        if (must_be_asked(option))
            ask(list, option->offer->link, budget);
        if (!option->blocked)
            regard_for(work, option->offer->link)->quoted = true;
    }
}

void pricing_on_price(struct link *link, const struct message *message)
{
    struct work *work = work_find(link->arbitrator, message->reply.asker);
    struct pricing_round *round = work ? work->pricing : NULL;

    if (!round || round->id != message->id || !roll_strike(&round->roll, link, message->slot))
        return;

    struct regard *regard = regard_for(work, link);
    regard->quoted = true;
    regard->priced = message->reply.priced;
    regard->price = message->reply.price;
    term_assign(store_of(link->arbitrator), &regard->quotes, message->reply.ending.result);
    if (round->roll.left == 0)
        finish(work);
}

void pricing_detach(const struct link *link)
{
    LIST_EACH (round, &execution_of(link->arbitrator)->pricing_rounds, struct pricing_round,
               under_way)
        if (roll_strike_link(&round->roll, link) && round->roll.left == 0)
            finish(round->work);
}

void pricing_on_quote(struct link *link, const struct message *message)
{
    struct work *work =
        work_create(link->arbitrator, WORK_QUOTE, message->id, &message->order.charge, link);

    work->quote.asker = message->order.asker;
    work->quote.slot = message->slot;
    work->quote.budget = link_budget_left(message, message->order.budget);
}

static const ckit_term *quote_of(const struct work *work, const struct option *option)
{
    struct store *store = store_of(work->arbitrator);
    const struct regard *regard = regard_find(work, option->offer->link);
    const ckit_term *none = term_bool(store, false);

    return term_list(store, 3,
                     (const ckit_term *[]){option->offer->link->peer,
                                           option->candidate.priced
                                               ? term_float(store, option->candidate.price)
                                               : none,
                                           regard && regard->quotes ? regard->quotes : none});
}

static void name_price(struct reply *reply, const struct shortlist *list)
{
    struct store *store = store_of(list->work->arbitrator);
    bool worth_keeping = list->options.count > list->wanted;
    term_array quotes = {0};

    for (uint32_t i = 0; i < list->wanted; i++) {
        const ckit_candidate *candidate = &list->options.items[i].candidate;
        if (candidate->priced && (!reply->priced || candidate->price < reply->price)) {
            reply->priced = true;
            reply->price = candidate->price;
        }
        terms_push(store, &quotes, quote_of(list->work, &list->options.items[i]));
        worth_keeping |= quotes.items[i]->args[2]->kind == CKIT_LIST;
    }

    const ckit_term *kept = worth_keeping ? term_list(store, quotes.count, quotes.items) : NULL;
    if (kept && (kept->depth <= CKIT_MAX_TERM_DEPTH || !list->work->arbitrator->context->lease))
        reply->ending.result = term_keep(kept); /* deeper ones could not cross between hosts */
    terms_free(store, &quotes);
}

void pricing_answer(struct work *work, const struct shortlist *list)
{
    struct message *message = outbox_stage(work->link, MESSAGE_PRICE, work->id);

    message->slot = work->quote.slot;
    message->reply.asker = work->quote.asker;
    if (list)
        name_price(&message->reply, list);
    work_end(work, (struct ending){0}, true);
}

static bool is_quote(const ckit_term *term)
{
    return term->kind == CKIT_LIST && term->count >= 3;
}

void pricing_adopt(struct work *work, const ckit_term *quotes)
{
    for (uint32_t i = 0; quotes && i < term_arity(quotes) && is_quote(quotes->args[i]); i++) {
        const ckit_term *const *fields = quotes->args[i]->args;
        const struct link *link = link_find(&work->arbitrator->constituents, fields[0]);
        if (!link)
            continue;

        struct regard *regard = regard_for(work, link);
        regard->quoted = true;
        regard->priced = fields[1]->kind == CKIT_FLOAT;
        regard->price = ckit_as_float(fields[1]);
        if (fields[2]->kind == CKIT_LIST)
            term_assign(store_of(work->arbitrator), &regard->quotes, fields[2]);
    }
}
