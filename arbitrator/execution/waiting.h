/* Waiting work, and the agenda of what to try in this pass.
 *
 * Work waits by a ticket in a line of its trade. The tickets of one line are alike but for rank, so
 * if the first cannot be placed, none can. A change in what is on offer wakes only the first; if
 * that is placed it wakes the next. So only as many are tried as the freed capacity could take.
 * Tasks are alike if the same listings cover them.
 *
 * Whether a superior can place work is known only when it answers. So the first of an escalated
 * line goes up as a scout, and keeps the line's turn. If it comes back refused, the others would
 * have too. If not, it wakes the next two, and so much capacity is filled in few round trips. */
#ifndef EXECUTION_WAITING_H
#define EXECUTION_WAITING_H

#include "execution/offer.h"

enum line_kind {
    LINE_GOALS,
    LINE_ACTIONS,
    LINE_ESCALATED, /* every superior has said that it has no room for any such task */
    LINE_PECULIAR,  /* each can go where the others cannot, so each is tried */
    LINE_BLOCKED,   /* for a moment: until a constituent has answered for other work */
    LINE_MOVING,    /* goals that run away from the constituent that they prefer */
    LINE_GROWING,   /* teams below their maximum; they are tried after all the others */
};

struct line {
    const ckit_term *only;  /* the one constituent that will do, or NULL */
    const ckit_term *actor; /* the one role that will not, or NULL */
    enum line_kind kind;
    uint32_t coalition; /* its least size, or 0 */
    /* For LINE_ESCALATED */
    uint32_t arity;
    bool upward, offered_above;
    /* ticket_wait() fills these in */
    const ckit_term *listing; /* the pattern of the last that covers its tasks, or NULL */
    const ckit_term *others;  /* the list of those of the rest, or NULL */
};

struct ticket {
    struct tree_node in_line, in_agenda;
    struct work *work;
    struct line line;
    bool woken;    /* it has the line's turn, and must pass that on unless it fails */
    bool scouting; /* it has taken the turn with it, out of `line` */
};

/* Puts the ticket on the agenda. */
void ticket_ready(struct ticket *ticket);
/* Keeps or puts it in `line`, after a try that failed. If that was for a reason of its own,
 * `peculiar`, the next in line gets a try. */
void ticket_wait(struct ticket *ticket, struct line line, bool peculiar);
/* If it was woken, wakes the next in line. */
void ticket_pass_turn(struct ticket *ticket);
void ticket_leave_line(struct ticket *ticket);
/* Takes it out of its line with the turn. It has that until it waits again, or is recalled. */
void ticket_scout(struct ticket *ticket);
void ticket_recall(struct ticket *ticket);
/* Takes it out of its line and off the agenda. */
void ticket_withdraw(struct ticket *ticket);

/* A ticket of its own for a work that moves or grows, made on demand. */
void ticket_open(struct ticket **place, struct work *work, struct line line);
void ticket_close(struct ticket **place);

/* What the constituent `peer` could take has changed. With `peer` NULL, wakes only the lines for
 * anybody. With a `listing`, wakes only its lines. */
void waiting_wake(struct trade *trade, const ckit_term *peer, const ckit_term *listing);
/* The listing for `pattern` has come or gone, so the work that it covers changes lines. */
void waiting_regroup(struct trade *trade, const ckit_term *pattern, bool has_come);
void waiting_wake_all(struct arbitrator *arbitrator);

/* Takes the next ticket off the agenda, or returns NULL. */
struct ticket *agenda_next(struct arbitrator *arbitrator);

#endif
