/* One record for each question that the agent's roles have lately asked. */
#include "knowledge/polling.h"

#include "terms/order.h"

enum {
    FIRST_TRIAL_QUERIES = 3,
    MOST_TRIAL_QUERIES = 96,
    MOST_POLLS = 4096, /* then the one that was used longest ago makes way */
    PATIENT_GAPS = 4,  /* asking has stopped after this many of its usual gaps */
};
#define LEAST_IDLE_TIME CKIT_SECONDS(1)
#define LEAST_MEMORY_TIME CKIT_SECONDS(600)

/* A poll's use of a hook. */
struct meter {
    struct list_node node;
    struct poll *poll;
    struct hook *hook;
    uint64_t spent_at_read;
};

struct poll {
    struct tree_node node;
    struct list_node by_use;
    struct arbitrator *arbitrator;
    const ckit_term *patterns, *via;
    struct deadline idle;
    ckit_time last_ask, usual_gap;

    uint32_t queries, trial_at; /* how many since the hooks went, and how many bring them back */
    int64_t saved;              /* messages, in this trial */
    bool watching;

    struct snapshot answer;
    ckit_time answer_asked_at;
    bool has_answer;

    struct meter meters[]; /* one for each pattern */
};

static int poll_order(const void *key, const struct tree_node *node)
{
    const struct inquiry *a = key;
    const struct poll *b = OWNER(node, struct poll, node);
    int order = term_order(a->subject, b->patterns);

    return order ? order : term_order(a->via, b->via);
}

static size_t size_for(const ckit_term *patterns)
{
    return sizeof(struct poll) + patterns->count * sizeof(struct meter);
}

/* Finding one counts as using it. */
static struct poll *find(struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    struct knowledge *knowledge = &arbitrator->knowledge;
    struct poll *poll = TREE_FIND(&knowledge->polls, inquiry, poll_order, struct poll, node);

    if (poll) {
        list_remove(&knowledge->polls_by_use, &poll->by_use);
        list_add(&knowledge->polls_by_use, &poll->by_use);
    }
    return poll;
}

static void poll_destroy(struct poll *poll);

static struct poll *find_or_create(struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    struct poll *poll = find(arbitrator, inquiry);

    if (poll)
        return poll;
    if (tree_count(&arbitrator->knowledge.polls) == MOST_POLLS)
        poll_destroy(LIST_FIRST(&arbitrator->knowledge.polls_by_use, struct poll, by_use));
    poll = store_take(store_of(arbitrator), size_for(inquiry->subject));
    poll->arbitrator = arbitrator;
    poll->patterns = term_keep(inquiry->subject);
    poll->via = term_keep(inquiry->via);
    poll->idle.background = true;
    poll->last_ask = arbitrator->context->now;
    poll->trial_at = FIRST_TRIAL_QUERIES;
    tree_insert(&arbitrator->knowledge.polls, &poll->node, inquiry, poll_order);
    list_add(&arbitrator->knowledge.polls_by_use, &poll->by_use);
    return poll;
}

static void start_watching(struct poll *poll)
{
    struct inquiry inquiry = {
        .via = poll->via, .budget = poll->arbitrator->context->patience, .metered = true};

    for (uint32_t i = 0; i < poll->patterns->count; i++) {
        inquiry.subject = poll->patterns->args[i];
        struct hook *hook = hook_acquire(poll->arbitrator, &inquiry);
        poll->meters[i] = (struct meter){.poll = poll, .hook = hook, .spent_at_read = hook->spent};
        list_add(&hook->meters, &poll->meters[i].node);
    }
    poll->watching = true;
    poll->saved = 0;
}

static void stop_watching(struct poll *poll)
{
    for (uint32_t i = 0; poll->watching && i < poll->patterns->count; i++) {
        list_remove(&poll->meters[i].hook->meters, &poll->meters[i].node);
        hook_unsettle(poll->meters[i].hook);
    }
    poll->watching = false;
    poll->queries = 0;
}

static void poll_destroy(struct poll *poll)
{
    struct store *store = store_of(poll->arbitrator);
    const ckit_term *patterns = poll->patterns;

    stop_watching(poll);
    deadline_clear(poll->arbitrator->context, &poll->idle);
    tree_remove(&poll->arbitrator->knowledge.polls, &poll->node);
    list_remove(&poll->arbitrator->knowledge.polls_by_use, &poll->by_use);
    snapshot_free(store, &poll->answer);
    term_release(store, poll->via);
    store_give(store, poll, size_for(patterns));
    term_release(store, patterns);
}

static void on_idle(struct deadline *deadline);

static void wait_for_next_ask(struct poll *poll)
{
    ckit_time least = poll->watching ? LEAST_IDLE_TIME : LEAST_MEMORY_TIME;
    ckit_time usual = poll->usual_gap < CKIT_FOREVER / PATIENT_GAPS ? PATIENT_GAPS * poll->usual_gap
                                                                    : CKIT_FOREVER;

    deadline_set(poll->arbitrator->context, &poll->idle, usual > least ? usual : least, on_idle);
}

static void on_idle(struct deadline *deadline)
{
    struct poll *poll = OWNER(deadline, struct poll, idle);

    if (!poll->watching) {
        poll_destroy(poll);
        return;
    }
    stop_watching(poll);
    wait_for_next_ask(poll);
}

/* The usual gap is the longest lately seen, so that a pause between bursts does not end the hooks.
 */
static void count_ask(struct poll *poll)
{
    ckit_time now = poll->arbitrator->context->now, gap = now - poll->last_ask;

    if (gap >= poll->usual_gap)
        poll->usual_gap = gap;
    else
        poll->usual_gap -= gap / 16;
    poll->last_ask = now;
    wait_for_next_ask(poll);
}

/* The messages of one query; and those spent on changes since the last read. */
static int64_t query_cost(const struct poll *poll)
{
    return poll->meters[0].hook->poll_cost;
}

static int64_t spent_since_read(const struct poll *poll)
{
    uint64_t spent = 0;

    for (uint32_t i = 0; i < poll->patterns->count; i++)
        spent += poll->meters[i].hook->spent - poll->meters[i].spent_at_read;
    return (int64_t)spent;
}

void polling_count_query(struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    struct poll *poll = find_or_create(arbitrator, inquiry);

    if (!poll->watching && !arbitrator->context->always_query && ++poll->queries >= poll->trial_at)
        start_watching(poll);
    count_ask(poll);
}

void polling_count_read(struct arbitrator *arbitrator, const struct inquiry *inquiry)
{
    struct poll *poll = find(arbitrator, inquiry);

    if (!poll || !poll->watching)
        return;
    poll->saved += query_cost(poll) - spent_since_read(poll);
    for (uint32_t i = 0; i < poll->patterns->count; i++)
        poll->meters[i].spent_at_read = poll->meters[i].hook->spent;
    count_ask(poll);
}

static void give_up(struct poll *poll)
{
    bool paid = poll->saved > FIRST_TRIAL_QUERIES * query_cost(poll);

    if (paid)
        poll->trial_at = FIRST_TRIAL_QUERIES;
    else if (poll->trial_at < MOST_TRIAL_QUERIES)
        poll->trial_at *= 2;
    stop_watching(poll);
    wait_for_next_ask(poll);
}

void polling_weigh(struct hook *hook)
{
    LIST_EACH (meter, &hook->meters, struct meter, node) {
        struct poll *poll = meter->poll;
        if (poll->meters[0].hook->ready && spent_since_read(poll) > query_cost(poll))
            give_up(poll);
    }
}

void polling_remember(struct arbitrator *arbitrator, const struct inquiry *inquiry,
                      struct snapshot *snapshot, ckit_time asked_at)
{
    if (arbitrator->retiring)
        return;

    struct poll *poll = find_or_create(arbitrator, inquiry);
    if (poll->has_answer && poll->answer_asked_at > asked_at)
        return;
    snapshot_free(store_of(arbitrator), &poll->answer);
    poll->answer = *snapshot;
    poll->answer_asked_at = asked_at;
    poll->has_answer = true;
    *snapshot = (struct snapshot){0};
    if (!poll->watching)
        wait_for_next_ask(poll);
}

const struct snapshot *polling_recall(struct arbitrator *arbitrator, const struct inquiry *inquiry,
                                      ckit_time max_age)
{
    const struct poll *poll = max_age > 0 ? find(arbitrator, inquiry) : NULL;

    if (!poll || !poll->has_answer || arbitrator->context->now - poll->answer_asked_at > max_age)
        return NULL;
    return &poll->answer;
}

void polling_stop(struct arbitrator *arbitrator)
{
    TREE_EACH (poll, &arbitrator->knowledge.polls, struct poll, node)
        poll_destroy(poll);
}
