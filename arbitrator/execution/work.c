/* The record of a piece of work, and what it remembers of its candidates. */
#include "execution/work.h"

#include "execution/intention.h"
#include "execution/pricing.h"
#include "execution/team.h"
#include "terms/match.h"
#include "terms/order.h"

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)id, OWNER(node, struct work, node)->id);
}

static int placement_order(const void *placement, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)placement,
                   OWNER(node, struct work, by_placement)->charge.placement);
}

static int task_order(const void *task, const struct tree_node *node)
{
    return ckit_compare(task, OWNER(node, struct work, by_task)->charge.task);
}

/* A bare name finds them all. */
static int task_pattern_order(const void *pattern, const struct tree_node *node)
{
    const ckit_term *task = OWNER(node, struct work, by_task)->charge.task;

    return term_arity(pattern) ? term_order_prefix(pattern, task) : 0;
}

struct work *work_create(struct arbitrator *arbitrator, enum work_kind kind, ckit_id id,
                         const struct charge *charge, struct link *link)
{
    struct execution *execution = execution_of(arbitrator);
    struct work *work = NEW(store_of(arbitrator), struct work);

    work->arbitrator = arbitrator;
    work->trade = trade_acquire(arbitrator, term_name(charge->task));
    work->kind = kind;
    work->id = id;
    work->charge = charge_copy(charge);
    work->link = link;
    if (link)
        list_add(&link->works, &work->in_link);
    work->ticket.work = work;
    tree_insert(&execution->works, &work->node, &id, id_order);
    tree_insert(&work->trade->works, &work->by_task, charge->task, task_order);
    if (kind == WORK_HELD)
        tree_insert(&execution->placements, &work->by_placement, &charge->placement,
                    placement_order);
    work_touch(work);
    return work;
}

void work_destroy(struct work *work)
{
    struct execution *execution = execution_of(work->arbitrator);
    struct store *store = store_of(work->arbitrator);

    intentions_update(work, false);
    pricing_abandon(work);
    ticket_withdraw(&work->ticket);
    ticket_close(&work->growing);
    ticket_close(&work->moving);
    list_remove(&execution->reshared_works, &work->reshared);
    tree_remove(&execution->works, &work->node);
    tree_remove(&work->trade->works, &work->by_task);
    tree_remove(&execution->placements, &work->by_placement);
    if (work->link)
        list_remove(&work->link->works, &work->in_link);
    regards_forget(work, FORGET_ALL);
    trade_release(work->trade);
    charge_release(store, &work->charge);
    ending_release(store, &work->end);
    ending_release(store, &work->setback);
    terms_free(store, &work->by);
    ARRAY_FREE(store, &work->vacated);
    DELETE(store, work);
}

struct work *work_find(const struct arbitrator *arbitrator, ckit_id id)
{
    return TREE_FIND(&execution_of(arbitrator)->works, &id, id_order, struct work, node);
}

struct work *work_covered(const struct trade *trade, const struct work *after,
                          const ckit_term *pattern)
{
    struct tree_node *node = after ? tree_next_equal(&after->by_task, pattern, task_pattern_order)
                                   : tree_find(&trade->works, pattern, task_pattern_order);

    while (node && !covers(pattern, OWNER(node, struct work, by_task)->charge.task))
        node = tree_next_equal(node, pattern, task_pattern_order);
    return OWNER(node, struct work, by_task);
}

const struct work *work_holding(const struct arbitrator *arbitrator, ckit_id placement)
{
    TREE_EACH_EQUAL (work, &execution_of(arbitrator)->placements, &placement, placement_order,
                     struct work, by_placement)
        if (!work->ending || !work->reserving) /* a reservation that is being released is none */
            return work;
    return NULL;
}

void work_end(struct work *work, struct ending ending, bool final)
{
    if (work->ending && (work->final || !final))
        return;
    if (!ending.result)
        ending.result = work->end.result;
    ending_assign(store_of(work->arbitrator), &work->end, &ending);
    work->ending = true;
    work->final = final || !work->owner;
    work->fell_short = false;
    team_recount(work);
    work_touch(work);
}

static int port_order(const void *port, const struct tree_node *node)
{
    return COMPARE(*(const uint64_t *)port, OWNER(node, struct regard, node)->port);
}

struct regard *regard_find(const struct work *work, const struct link *link)
{
    return TREE_FIND(&work->regards, &link->port, port_order, struct regard, node);
}

struct regard *regard_for(struct work *work, const struct link *link)
{
    struct regard *regard = regard_find(work, link);

    if (!regard) {
        regard = NEW(store_of(work->arbitrator), struct regard);
        regard->port = link->port;
        tree_insert(&work->regards, &regard->node, &link->port, port_order);
    }
    return regard;
}

int regard_refusal(const struct work *work, const struct link *link)
{
    const struct regard *regard = regard_find(work, link);

    if (!regard || (regard->refused != REFUSED_FOR_GOOD && regard->version != link->version))
        return REFUSED_NOTHING;
    return regard->refused;
}

void regards_forget(struct work *work, unsigned what)
{
    struct store *store = store_of(work->arbitrator);

    if (what & FORGET_REFUSALS) {
        work->refusals = 0;
        work->offered_above = work->refused_below = work->unoffered = work->declined = false;
    }
    TREE_EACH (regard, &work->regards, struct regard, node) {
        if (what & FORGET_QUOTES) {
            regard->quoted = regard->priced = false;
            term_assign(store, &regard->quotes, NULL);
        }
        if (what & FORGET_REFUSALS)
            regard->refused = REFUSED_NOTHING;
        if (what & FORGET_DONE)
            regard->done = false;
        if (!regard->quoted && !regard->refused && !regard->done) {
            tree_remove(&work->regards, &regard->node);
            DELETE(store, regard);
        }
    }
}
