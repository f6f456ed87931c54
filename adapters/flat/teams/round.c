/* A round of bids. It is decided from its bids alone, so all who decide it agree, in whatever order
 * the letters came. Rounds that open at the same time are one round. */
#include "teams/team.h"

/* The arguments of a bid. */
enum {
    CIRCLE,
    ROUND,
    SEAT,
    DOING,    /* [id] of the circle's work, the priority of any other, or false */
    PRICES,   /* an id, and then its price: true for none, and false to refuse */
    FINISHED, /* ids */
    NEWS,     /* [id, order, task, priority] */
    OVER,     /* ids; from the steward */
    BRIEFING, /* likewise */
    BID_SIZE,
};

static bool is_steward(const struct table *table)
{
    return table->peer == table->circle->group->steward;
}

/* ---- The table's work ---- */

struct work *table_find(const struct table *table, int64_t id)
{
    struct work *work;

    LL_SEARCH_SCALAR(table->works, work, id, id);
    return work;
}

bool table_has(const struct table *table, const struct order *order, const ckit_term *task)
{
    for (const struct work *work = table->works; work; work = work->next)
        if (work->order == order && !work->over && !work->ending &&
            ckit_compare(work->task, task) == 0)
            return true;
    return false;
}

static int by_urgency(const struct work *a, const struct work *b)
{
    if (priority_of(a) != priority_of(b))
        return ORDER_OF(priority_of(b), priority_of(a));
    return a->since != b->since ? ORDER_OF(a->since, b->since) : ORDER_OF(a->id, b->id);
}

static struct work *create_work(struct table *table, struct order *order, const ckit_term *task)
{
    struct stage *stage = stage_of(table->peer);
    struct work *work = NEW(stage, struct work);
    struct stake *stakes =
        stage_take(stage, table->seats ? table->circle->size : 0, sizeof *stakes);

    if (!work || !stakes)
        return NULL;
    *work =
        (struct work){.table = table, .order = order, .task = ckit_keep(task), .stakes = stakes};
    return work;
}

static void enter(struct work *work, int64_t id)
{
    struct table *table = work->table;

    work->id = id;
    work->since = table->round;
    work->undecided = true;
    LL_INSERT_INORDER(table->works, work, by_urgency);
    if (id < 0 && is_steward(table))
        steward_adopt(work);
}

struct work *round_propose(struct table *table, struct order *order, const ckit_term *task)
{
    struct work *work = create_work(table, order, task);

    if (work) {
        LL_APPEND(table->proposed, work);
        round_call(table);
    }
    return work;
}

/* Two who spot the same thing in one round give it the same id. The steward's are positive. */
static int64_t spotted_id(const struct work *work)
{
    const char *text = ckit_text(kit_of(work->table->peer), work->task);
    uint32_t hash;

    HASH_VALUE(text, strlen(text), hash);
    return -1 - ((hash + (work->order->number << 16) + work->table->round) & INT32_MAX);
}

static const ckit_term *announce_news(struct table *table)
{
    struct stage *stage = stage_of(table->peer);
    size_t first = stage->stack.count;
    ckit *kit = stage->kit;
    struct work *work;

    while ((work = table->proposed)) {
        table->proposed = work->next;
        if (work->ending || (!work->instruction && table_has(table, work->order, work->task)))
            continue;
        enter(work, work->instruction ? ++table->serial : spotted_id(work));
        terms_add(stage, &stage->stack,
                  LIST(kit, ckit_int(kit, work->id), ckit_int(kit, work->order->number), work->task,
                       ckit_int(kit, priority_of(work))));
    }
    return terms_take(stage, &stage->stack, first);
}

static void mark_over(struct work *work)
{
    work->over = true;
    peer_drop(work);
}

static const ckit_term *announce_ends(struct table *table)
{
    struct stage *stage = stage_of(table->peer);
    size_t first = stage->stack.count;

    for (struct work *work = table->works; work; work = work->next)
        if (work->ending) {
            mark_over(work);
            terms_add(stage, &stage->stack, ckit_int(stage->kit, work->id));
        }
    return terms_take(stage, &stage->stack, first);
}

static void take_news(struct table *table, const ckit_term *bid)
{
    const ckit_term *news = ckit_arg(bid, NEWS), *over = ckit_arg(bid, OVER);
    struct work *work;

    for (size_t i = 0; i < length_of(over); i++)
        if ((work = table_find(table, number_at(over, i))))
            mark_over(work);
    for (size_t i = 0; i < length_of(news); i++) {
        const ckit_term *item = ckit_arg(news, i);

        if (!table_find(table, number_at(item, 0)) &&
            (work = create_work(table, team_order(table->peer->team, number_at(item, 1)),
                                ckit_arg(item, 2))))
            enter(work, number_at(item, 0));
    }
    for (size_t i = 0; i < length_of(ckit_arg(bid, BRIEFING)); i++)
        pursuit_learn(table->peer, ckit_arg(ckit_arg(bid, BRIEFING), i));
}

static void close_round(struct table *table)
{
    for (struct work **link = &table->works; *link;)
        if ((*link)->over)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    table->open = false;
    table->round++;
}

/* ---- Bidding ---- */

static const ckit_term *state_doing(struct table *table)
{
    const struct node *peer = table->peer;
    ckit *kit = kit_of(peer);

    if (peer->job)
        table->level = priority_of(peer->job);
    else if (peer->stopping > 0)
        table->level = CKIT_IDLE;
    table->busy_elsewhere = table->level != CKIT_IDLE && !(peer->job && peer->job->table == table);
    if (table->busy_elsewhere)
        return ckit_int(kit, table->level);
    return peer->job ? LIST(kit, ckit_int(kit, peer->job->id)) : ckit_bool(kit, false);
}

static const ckit_term *state_prices(const struct table *table)
{
    struct stage *stage = stage_of(table->peer);
    size_t first = stage->stack.count;

    for (const struct work *work = table->works; work; work = work->next)
        if (!work->over && work->mine.quote != NOT_ASKED) {
            terms_add(stage, &stage->stack, ckit_int(stage->kit, work->id));
            terms_add(stage, &stage->stack,
                      work->mine.quote == PRICED
                          ? ckit_float(stage->kit, work->mine.price)
                          : ckit_bool(stage->kit, work->mine.quote == UNPRICED));
        }
    return terms_take(stage, &stage->stack, first);
}

static const ckit_term *state_finished(const struct table *table)
{
    struct stage *stage = stage_of(table->peer);
    size_t first = stage->stack.count;

    for (struct work *work = table->works; work; work = work->next) {
        work->lost = false;
        if (!work->over && work->mine.finished)
            terms_add(stage, &stage->stack, ckit_int(stage->kit, work->id));
    }
    return terms_take(stage, &stage->stack, first);
}

/* A leader's bid is its call, and its prices are nobody else's business. */
static void send_bid(struct table *table)
{
    struct node *peer = table->peer;
    const struct circle *circle = table->circle;
    ckit *kit = kit_of(peer);
    bool calls = !peer->team->mesh && is_steward(table);
    const ckit_term *none = ckit_list(kit, 0, NULL);
    const ckit_term *fields[BID_SIZE] = {
        [CIRCLE] = ckit_int(kit, circle->number),
        [ROUND] = ckit_int(kit, table->round),
        [SEAT] = ckit_int(kit, (int64_t)table->seat),
        [DOING] = state_doing(table),
        [PRICES] = state_prices(table),
        [FINISHED] = state_finished(table),
        [NEWS] = table->news,
        [OVER] = table->over,
        [BRIEFING] = is_steward(table) ? pursuit_briefing(table) : none,
    };
    size_t size = BID_SIZE;

    while (size > PRICES && fields[size - 1] && ckit_arity(fields[size - 1]) == 0)
        size--;

    const ckit_term *bid = ckit_compound(kit, "bid", size, fields);

    peer_send(peer, table->seats ? peer : circle->group->steward, bid);
    fields[PRICES] = fields[FINISHED] = none;
    bid = calls ? ckit_compound(kit, "call", size, fields) : bid;
    for (size_t seat = 0; table->seats && seat < circle->size; seat++)
        if (seat != table->seat)
            peer_send(peer, circle->peers[seat], bid);
    ckit_release(kit, table->news);
    ckit_release(kit, table->over);
    if (!table->seats)
        close_round(table);
}

static void on_survey(ckit_role *role, const ckit_actuator *actuators, size_t count, void *context)
{
    struct work *work = context;
    struct table *table = work->table;

    (void)role;
    if (count == 0) {
        work->mine.quote = REFUSES;
    } else if (work->mine.quote != REFUSES) {
        work->mine.quote = actuators->candidate.priced ? PRICED : UNPRICED;
        work->mine.price = actuators->candidate.price;
    }
    if (count > 0)
        table->level = actuators->candidate.displaces;
    if (--table->surveys == 0)
        send_bid(table);
}

static void open_round(ckit *kit, void *context)
{
    struct table *table = context;

    (void)kit;
    table->due = table->again = false;
    table->open = true;
    table->level = CKIT_IDLE;
    table->over = ckit_keep(announce_ends(table));
    table->news = ckit_keep(announce_news(table));
    for (struct work *work = table->works; work; work = work->next)
        if (!work->over && table->seat < table->circle->able)
            table->surveys +=
                stage_check(stage_of(table->peer),
                            ckit_actuators(table->peer->hand, work->task, NULL, on_survey, work));
    if (table->surveys == 0)
        send_bid(table);
}

/* The wait of no time gathers all that happens at this instant into one bid. */
void round_call(struct table *table)
{
    if (table->open)
        table->again = true;
    else if (!table->due)
        table->due = stage_check(stage_of(table->peer),
                                 ckit_after(kit_of(table->peer), 0, NULL, open_round, table));
}

/* ---- Deciding ---- */

/* A bid's prices are in the order of the table, which has all the work that any bidder had. */
static void read_stakes(struct table *table, size_t seat, const ckit_term *bid)
{
    const ckit_term *prices = ckit_arg(bid, PRICES), *finished = ckit_arg(bid, FINISHED);
    size_t at = 0;
    struct work *work;

    LL_FOREACH (table->works, work) {
        struct stake *stake = &work->stakes[seat];

        stake->finished = false;
        if (at == length_of(prices) || number_at(prices, at) != work->id) {
            work->undecided |= !work->over;
            continue;
        }

        const ckit_term *price = ckit_arg(prices, at + 1);

        stake->price = ckit_as_float(price);
        stake->quote = ckit_kind_of(price) == CKIT_FLOAT ? PRICED
                       : ckit_as_bool(price)             ? UNPRICED
                                                         : REFUSES;
        at += 2;
    }
    for (size_t i = 0; i < length_of(finished); i++)
        if ((work = table_find(table, number_at(finished, i))))
            work->stakes[seat].finished = true;
}

static void read_seat(struct table *table, size_t index, const ckit_term *doing)
{
    struct seat *seat = &table->seats[index];
    struct work *held = ckit_arity(doing) ? table_find(table, number_at(doing, 0)) : NULL;

    if (!held || held->over)
        *seat = (struct seat){.level = ckit_kind_of(doing) == CKIT_INT ? (int32_t)ckit_as_int(doing)
                                                                       : CKIT_IDLE};
    else if (held != seat->held)
        *seat = (struct seat){.level = priority_of(held), .held = held};
}

static void award(struct table *table, size_t index)
{
    const struct circle *circle = table->circle;
    const struct seat *was = &table->seats[index], *now = &circle->plan[index];
    ckit *kit = kit_of(table->peer);
    const ckit_term *number = ckit_int(kit, circle->number);

    if (was->held == now->held && was->share.k == now->share.k && was->share.n == now->share.n)
        return;
    peer_send(table->peer, circle->peers[index],
              now->held ? COMPOUND(kit, "award", number, ckit_int(kit, now->held->id),
                                   ckit_int(kit, now->share.k), ckit_int(kit, now->share.n))
                        : COMPOUND(kit, "award", number));
}

static void carry_out(struct table *table)
{
    const struct circle *circle = table->circle;
    bool mesh = table->peer->team->mesh;

    for (size_t seat = 0; !mesh && seat < circle->able; seat++)
        award(table, seat);
    memcpy(table->seats, circle->plan, circle->able * sizeof *table->seats);
    if (mesh)
        peer_obey(table, table->seats[table->seat].held, table->seats[table->seat].share);
}

static void conclude(struct table *table)
{
    const struct circle *circle = table->circle;
    const ckit_term **bids = table->bids;
    ckit *kit = kit_of(table->peer);
    struct work *work;

    LL_FOREACH (table->works, work)
        work->undecided = false;
    for (size_t seat = 0; seat < circle->able; seat++) {
        read_stakes(table, seat, bids[seat]);
        read_seat(table, seat, ckit_arg(bids[seat], DOING));
    }
    decide(table, false);
    carry_out(table);
    close_round(table);
    LL_FOREACH (table->works, work)
        table->again |= work->undecided;
    if (table->again)
        round_call(table);
    if (is_steward(table)) {
        steward_review(table);
        pursuit_share(circle->group);
    }
    table->heard = 0;
    for (size_t seat = 0; seat < circle->size; seat++) {
        const ckit_term *early = table->early[seat];

        ckit_release(kit, bids[seat]);
        table->early[seat] = NULL;
        if (early)
            round_hear(table, early);
        ckit_release(kit, early);
    }
}

void round_hear(struct table *table, const ckit_term *bid)
{
    size_t seat = number_at(bid, SEAT);

    if (table->seats && number_at(bid, ROUND) > table->round) {
        table->early[seat] = ckit_keep(bid);
        return;
    }
    take_news(table, bid);
    if (!table->open)
        round_call(table);
    if (!table->seats)
        return;
    table->bids[seat] = ckit_keep(bid);
    if (++table->heard == table->circle->size)
        conclude(table);
}
