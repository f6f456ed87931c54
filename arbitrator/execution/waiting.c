/* All the lines of a trade are one tree, in order of line and then of rank. */
#include "execution/waiting.h"

#include "execution/work.h"
#include "terms/order.h"

static int compare_lines(const struct line *a, const struct line *b)
{
    int order = term_order(a->only, b->only);

    if (order == 0)
        order = term_order(a->listing, b->listing);
    if (order == 0)
        order = term_order(a->others, b->others);
    if (order == 0)
        order = term_order(a->actor, b->actor);
    if (order == 0)
        order = COMPARE(a->coalition, b->coalition);
    if (order == 0)
        order = COMPARE(a->arity, b->arity);
    if (order == 0)
        order = COMPARE(a->upward, b->upward);
    if (order == 0)
        order = COMPARE(a->offered_above, b->offered_above);
    return order ? order : COMPARE(a->kind, b->kind);
}

static int line_order(const void *line, const struct tree_node *node)
{
    return compare_lines(line, &OWNER(node, struct ticket, in_line)->line);
}

/* Finds the lines with the key's `only` and, if it has one, its `listing`. */
static int concern_order(const void *key, const struct tree_node *node)
{
    const struct line *a = key, *b = &OWNER(node, struct ticket, in_line)->line;
    int order = term_order(a->only, b->only);

    return order || !a->listing ? order : term_order(a->listing, b->listing);
}

static int after_line_order(const void *line, const struct tree_node *node)
{
    return compare_lines(line, &OWNER(node, struct ticket, in_line)->line) < 0 ? -1 : 1;
}

static int waiting_order(const void *key, const struct tree_node *node)
{
    const struct ticket *a = key, *b = OWNER(node, struct ticket, in_line);
    int order = compare_lines(&a->line, &b->line);

    return order ? order : charge_rank(&a->work->charge, &b->work->charge);
}

static int agenda_order(const void *key, const struct tree_node *node)
{
    const struct ticket *a = key, *b = OWNER(node, struct ticket, in_agenda);
    int order = COMPARE(a->line.kind == LINE_GROWING, b->line.kind == LINE_GROWING);

    return order ? order : charge_rank(&a->work->charge, &b->work->charge);
}

void ticket_ready(struct ticket *ticket)
{
    struct arbitrator *arbitrator = ticket->work->arbitrator;

    if (!tree_is_linked(&ticket->in_agenda))
        tree_insert(&execution_of(arbitrator)->agenda, &ticket->in_agenda, ticket, agenda_order);
    arbitrator_unsettle(arbitrator);
}

struct ticket *agenda_next(struct arbitrator *arbitrator)
{
    struct ticket *ticket = TREE_FIRST(&execution_of(arbitrator)->agenda, struct ticket, in_agenda);

    if (ticket)
        tree_remove(&execution_of(arbitrator)->agenda, &ticket->in_agenda);
    return ticket;
}

static void wake(struct ticket *ticket)
{
    ticket->woken = true;
    ticket_ready(ticket);
}

void ticket_pass_turn(struct ticket *ticket)
{
    struct ticket *next =
        ticket->woken ? OWNER(tree_next(&ticket->in_line), struct ticket, in_line) : NULL;

    if (next && compare_lines(&next->line, &ticket->line) == 0)
        wake(next);
    ticket->woken = false;
}

void ticket_leave_line(struct ticket *ticket)
{
    ticket_pass_turn(ticket);
    tree_remove(&ticket->work->trade->waiting, &ticket->in_line);
}

void ticket_scout(struct ticket *ticket)
{
    ticket->scouting = true;
    ticket->woken = false;
    ticket_leave_line(ticket);
}

void ticket_recall(struct ticket *ticket)
{
    int left = 2;

    if (!ticket->scouting)
        return;
    ticket->scouting = false;
    TREE_EACH_EQUAL (next, &ticket->work->trade->waiting, &ticket->line, line_order, struct ticket,
                     in_line) {
        left -= !next->woken;
        wake(next);
        if (left == 0)
            return;
    }
}

static void set_line(struct ticket *ticket, struct line line)
{
    struct store *store = store_of(ticket->work->arbitrator);

    term_assign(store, &ticket->line.listing, line.listing);
    term_assign(store, &ticket->line.others, line.others);
    ticket->line = line;
}

void ticket_withdraw(struct ticket *ticket)
{
    ticket_recall(ticket);
    ticket_leave_line(ticket);
    tree_remove(&execution_of(ticket->work->arbitrator)->agenda, &ticket->in_agenda);
    set_line(ticket, (struct line){0});
}

static void find_listings(const struct work *work, struct line *line)
{
    struct store *store = store_of(work->arbitrator);
    term_array others = {0};

    line->listing = NULL;
    for (const struct listing *listing = NULL;
         (listing = listing_covering(work->trade, listing, work->charge.task));) {
        if (line->listing)
            terms_push(store, &others, line->listing);
        line->listing = listing->pattern;
    }
    line->others = others.count ? term_list(store, others.count, others.items) : NULL;
    terms_free(store, &others);
}

void ticket_wait(struct ticket *ticket, struct line line, bool peculiar)
{
    find_listings(ticket->work, &line);
    if (ticket->scouting && compare_lines(&line, &ticket->line) != 0)
        ticket_recall(ticket);
    ticket->scouting = false;
    if (!tree_is_linked(&ticket->in_line) || compare_lines(&line, &ticket->line) != 0) {
        ticket_leave_line(ticket);
        set_line(ticket, line);
        tree_insert(&ticket->work->trade->waiting, &ticket->in_line, ticket, waiting_order);
    } else if (peculiar || line.kind == LINE_PECULIAR) {
        ticket_pass_turn(ticket);
    }
    ticket->woken = false;
}

void ticket_open(struct ticket **place, struct work *work, struct line line)
{
    if (*place)
        return;
    *place = NEW(store_of(work->arbitrator), struct ticket);
    (*place)->work = work;
    ticket_wait(*place, line, false);
    ticket_ready(*place);
}

void ticket_close(struct ticket **place)
{
    struct ticket *ticket = *place;

    if (!ticket)
        return;
    *place = NULL;
    ticket_withdraw(ticket);
    DELETE(store_of(ticket->work->arbitrator), ticket);
}

static struct ticket *first_of_next_line(const struct trade *trade, const struct ticket *ticket)
{
    return OWNER(tree_seek(&trade->waiting, &ticket->line, after_line_order), struct ticket,
                 in_line);
}

static void wake_lines_for(struct trade *trade, const struct line *concern)
{
    for (struct ticket *first =
             TREE_FIND(&trade->waiting, concern, concern_order, struct ticket, in_line);
         first && concern_order(concern, &first->in_line) == 0;
         first = first_of_next_line(trade, first))
        wake(first);
}

void waiting_wake(struct trade *trade, const ckit_term *peer, const ckit_term *listing)
{
    wake_lines_for(trade, &(struct line){.listing = listing});
    if (peer)
        wake_lines_for(trade, &(struct line){.only = peer, .listing = listing});
}

static void regroup(struct ticket *ticket, bool waking)
{
    if (!ticket || !tree_is_linked(&ticket->in_line))
        return;
    ticket_wait(ticket, ticket->line, false);
    if (waking)
        wake(ticket);
}

/* A listing goes only when it is empty, which has woken its lines already. */
void waiting_regroup(struct trade *trade, const ckit_term *pattern, bool has_come)
{
    for (struct work *work = NULL; (work = work_covered(trade, work, pattern));) {
        regroup(&work->ticket, has_come);
        regroup(work->growing, has_come);
        regroup(work->moving, has_come);
    }
}

void waiting_wake_all(struct arbitrator *arbitrator)
{
    TREE_EACH (trade, &execution_of(arbitrator)->trades, struct trade, node)
        for (struct ticket *first = TREE_FIRST(&trade->waiting, struct ticket, in_line); first;
             first = first_of_next_line(trade, first))
            wake(first);
}
