/* A teammate's moves between groups: on loan, or posted by an order from above. */
#include "teammate.h"

/* Leaving a group displaces the work that is held for it, so the part's report goes first. */
#define FAREWELL CKIT_MILLISECONDS(1)

static ckit_agent *agent_of(const teammate *self)
{
    return ckit_role_agent(self->stage.role);
}

static const ckit_term *loan_fact(const teammate *self)
{
    return TERM(self->stage.kit, "lent", self->name, self->loan.lender, self->loan.borrower);
}

static bool join(teammate *self, const ckit_term *group, ckit_join_fn fn)
{
    self->joining = ckit_join(agent_of(self), word(group),
                              &(ckit_join_options){.role = self->stage.role}, fn, self) == CKIT_OK;
    return self->joining;
}

/* ---- Loans ---- */

void loan_return(teammate *self)
{
    ckit *kit = self->stage.kit;
    loan *lent = &self->loan;
    if (self->stage.role && lent->borrower) {
        ckit_cancel(kit, lent->timer);
        ckit_leave(agent_of(self), word(lent->borrower));
        ckit_forget(self->stage.role, loan_fact(self));
    }
    const ckit_term *kept[] = {lent->lender, lent->borrower, lent->role, lent->bindings};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        ckit_release(kit, kept[i]);
    *lent = (loan){0};
}

static void on_farewell(ckit *kit, void *context)
{
    (void)kit;
    loan_return(context);
}

void loan_end(teammate *self)
{
    ckit_timer_options options = {.role = self->stage.role};
    self->loan.to = NULL;
    if (options.role)
        self->loan.timer = ckit_after(self->stage.kit, FAREWELL, &options, on_farewell, self);
}

static void on_joined_borrower(ckit *kit, const ckit_error *error, void *context)
{
    (void)kit;
    teammate *self = context;
    briefing *known = self->loan.to;
    self->joining = false;
    if (known && error) {
        letter_send(self->stage.role, known->leader, "declined", known->serial, 0, NULL);
        briefing_end(known, CKIT_FAILED, NULL);
    } else if (known) {
        briefing_follow(known);
        SEND(self->stage.role, known->leader, "arrived", known->serial, self->loan.role,
             self->loan.bindings);
    }
}

/* Two borrowers may have been promised the same teammate, so the last word is its own. */
static void take_help(teammate *self, const letter *said)
{
    const ckit_term *borrower = said->fields[2];
    bool is_free = !self->part.of && !self->loan.borrower && !self->posting.order && !self->joining;
    briefing *known = is_free ? briefing_add(self, borrower, said->serial) : NULL;
    if (known && join(self, borrower, on_joined_borrower)) {
        self->loan = (loan){.lender = ckit_keep(said->from),
                            .borrower = ckit_keep(borrower),
                            .to = known,
                            .role = ckit_keep(said->fields[0]),
                            .bindings = ckit_keep(said->fields[1])};
        ckit_tell(self->stage.role, loan_fact(self), ckit_bool(self->stage.kit, true));
        return;
    }
    if (known)
        briefing_end(known, CKIT_FAILED, NULL);
    letter_send(self->stage.role, borrower, "declined", said->serial, 0, NULL);
}

/* ---- Postings ---- */

void posting_clear(teammate *self)
{
    ckit_release(self->stage.kit, self->posting.lender);
    ckit_release(self->stage.kit, self->posting.borrower);
    self->posting = (posting){0};
}

static void end_briefings_from(teammate *self, const ckit_term *leader)
{
    for (briefing *known = self->briefings, *next; known; known = next) {
        next = known->next;
        if (same(known->leader, leader))
            briefing_end(known, CKIT_CANCELLED, "it was ordered to another group");
    }
}

static void return_home(teammate *self)
{
    const posting *posted = &self->posting;
    if (!same(posted->lender, posted->borrower)) {
        end_briefings_from(self, posted->borrower);
        ckit_leave(agent_of(self), word(posted->borrower));
        ckit_join(agent_of(self), word(posted->lender), NULL, NULL, NULL);
    }
    posting_clear(self);
}

static void refuse_order(teammate *self, const ckit_term *lender, int64_t order, const char *why)
{
    SEND(self->stage.role, lender, "unmoved", order, ckit_string(self->stage.kit, why));
}

static void on_posted(ckit *kit, const ckit_error *error, void *context)
{
    (void)kit;
    teammate *self = context;
    self->joining = false;
    if (error && self->posting.order) {
        refuse_order(self, self->posting.lender, self->posting.order, error->message);
        return_home(self);
    }
}

static void take_transfer(teammate *self, const letter *said)
{
    const ckit_term *lender = said->from, *borrower = said->fields[0];
    if (self->posting.order) {
        refuse_order(self, lender, said->serial, "an earlier order for this teammate is in force");
        return;
    }
    if (self->loan.to)
        briefing_end(self->loan.to, CKIT_CANCELLED, "it was ordered to another group");
    loan_return(self);
    if (!same(lender, borrower)) {
        if (ckit_leave(agent_of(self), word(lender)) != CKIT_OK) {
            refuse_order(self, lender, said->serial, ckit_last_error(self->stage.kit)->message);
            return;
        }
        end_briefings_from(self, lender);
        if (!join(self, borrower, on_posted)) {
            refuse_order(self, lender, said->serial, ckit_last_error(self->stage.kit)->message);
            ckit_join(agent_of(self), word(lender), NULL, NULL, NULL);
            return;
        }
    }
    self->posting = (posting){said->serial, ckit_keep(lender), ckit_keep(borrower)};
}

bool loan_take_letter(teammate *self, const letter *said)
{
    if (is_word(said->verb, "help"))
        take_help(self, said);
    else if (is_word(said->verb, "transfer"))
        take_transfer(self, said);
    else if (!is_word(said->verb, "restore"))
        return false;
    else if (said->serial == self->posting.order && same(said->from, self->posting.lender))
        return_home(self);
    return true;
}
