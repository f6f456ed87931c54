/* An action waits its turn but is tried once. A goal is tried until it is done or fails. */
#include "execution/owner.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "execution/coalition.h"
#include "execution/intention.h"
#include "execution/recruit.h"
#include "execution/slots.h"
#include "execution/team.h"
#include "step/notice.h"

/* So that a role that always says no is not asked as fast as messages travel. */
#define REST_AFTER_REFUSAL CKIT_SECONDS(1)

struct owner *owner_create(struct work *work, ckit_id request, const ckit_term *actor)
{
    work->owner = NEW(store_of(work->arbitrator), struct owner);
    work->owner->work = work;
    work->owner->request = request;
    work->owner->actor = term_keep(actor);
    return work->owner;
}

static void time_out(struct deadline *deadline)
{
    struct work *work = OWNER(deadline, struct owner, timeout)->work;

    work_end(work, ending_of(store_of(work->arbitrator), CKIT_FAILED, "it timed out"), true);
}

static struct work *create(struct arbitrator *arbitrator, enum work_kind kind, ckit_id request,
                           struct charge charge, const struct wish *wish)
{
    charge.placement = next_serial(arbitrator->context);
    charge.offline |= wish->offline;
    charge.once = wish->once || charge.offline;
    if (charge.offline || wish->upward || wish->escalate)
        charge.allowance = 0;

    struct work *work = work_create(arbitrator, kind, charge.work, &charge, NULL);
    struct owner *owner = owner_create(work, request, wish->actor);

    owner->actuator = term_keep(wish->actuator);
    owner->prefer = term_keep(wish->prefer);
    owner->retry = wish->retry;
    owner->form = wish->form;
    owner->escalate = wish->escalate || wish->upward;
    owner->upward = wish->upward;
    if (wish->timeout > 0)
        deadline_set(arbitrator->context, &owner->timeout, wish->timeout, time_out);
    intentions_update(work, true);
    return work;
}

static uint32_t flags_of(const struct work *work)
{
    const struct owner *owner = work->owner;

    return CKIT_FLAG_OWNED | (work->kind == WORK_GOAL ? CKIT_FLAG_GOAL : 0) |
           (owner->upward     ? CKIT_FLAG_DESIRE
            : owner->escalate ? CKIT_FLAG_ESCALATE
                              : 0) |
           (work->charge.once ? CKIT_FLAG_ONCE : 0) | (owner->prefer ? CKIT_FLAG_PREFER : 0) |
           (work->charge.hold ? CKIT_FLAG_TOGETHER : 0) |
           (work->charge.offline ? CKIT_FLAG_OFFLINE : 0) | (owner->form.min ? CKIT_FLAG_FORM : 0);
}

static void log_wanted(const struct work *work, const ckit_term *because)
{
    const struct owner *owner = work->owner;

    EMIT_WORK(work->arbitrator, CKIT_EVENT_WANTED, &work->charge, .role = term_text(owner->actor),
              .flags = flags_of(work),
              .name = term_text(owner->prefer ? owner->prefer : owner->actuator),
              .parent = work->parent, .cause = work->kind == WORK_GOAL ? owner->request : 0,
              .value = because, .team = owner->form);
}

static void inherit(struct charge *charge, const struct role *role,
                    const struct instruction *serves)
{
    const struct charge *parent = &serves->work->charge;

    charge->origin = parent->origin;
    charge->priority = parent->priority;
    charge->share = serves->share;
    charge->allowance = parent->allowance;
    charge->offline = parent->offline;
    if (parent->hold) {
        charge->hold = parent->hold;
        charge->depth = parent->depth + 1;
    } else if (slots_keeps_together(role->slots, serves->id)) {
        charge->hold = serves->id;
    }
}

void owner_act(struct role *role, ckit_id request, const ckit_term *task, const struct wish *wish,
               struct instruction *serves)
{
    struct arbitrator *arbitrator = role->arbitrator;
    struct charge charge = {.task = task,
                            .origin = arbitrator->name,
                            .work = request,
                            .priority = wish->priority,
                            .share = {1, 1}};

    if (serves)
        inherit(&charge, role, serves);
    if (wish->upward)
        charge.hold = 0;

    struct work *work = create(arbitrator, WORK_ACTION, request, charge, wish);
    if (serves) {
        work->parent = serves->id;
        work->owner->serves = serves;
        work->owner->escalate &= !charge.hold;
        work->charge.once |= serves->work->charge.once;
        list_add(&serves->servers, &work->owner->serving);
    }
    log_wanted(work, NULL);
}

struct work *owner_want(struct arbitrator *arbitrator, ckit_id goal, const ckit_term *task,
                        const struct wish *wish, const ckit_term *because)
{
    struct charge charge = {.task = task,
                            .origin = arbitrator->name,
                            .work = next_id(arbitrator->context),
                            .priority = wish->priority,
                            .share = {1, 1}};
    struct work *work = create(arbitrator, WORK_GOAL, goal, charge, wish);

    log_wanted(work, because);
    return work;
}

bool owners_cancel(struct arbitrator *arbitrator, const ckit_term *pattern)
{
    bool found = false;
    struct trade *trade = trade_acquire(arbitrator, term_name(pattern));

    for (struct work *work = NULL; (work = work_covered(trade, work, pattern));)
        if (work_is_owned(work)) {
            work_end(work, (struct ending){.outcome = CKIT_CANCELLED}, true);
            found = true;
        }
    trade_release(trade);
    return found;
}

/* ---- Waiting ---- */

void owner_describe_unoffered(const struct work *work, char *text, size_t size)
{
    const ckit_term *actuator = work->owner ? work->owner->actuator : NULL;
    bool is_known = false;

    if (!actuator) {
        snprintf(text, size, "nobody offers it");
        return;
    }
    TREE_EACH (link, &work->arbitrator->constituents, struct link, node)
        is_known |= link->peer == actuator;
    snprintf(text, size, is_known ? "%s does not offer it" : "it has no role or member named %s",
             brief(actuator).text);
}

static void describe_shortage(const struct work *work, bool offered, char *text, size_t size)
{
    const struct owner *owner = work->owner;
    uint32_t offering = offers_count_members(work->trade, work->charge.task);
    uint32_t needed = team_size(work, offering).min;
    uint32_t eligible = recruit_count_eligible(work);
    int32_t priority = work->charge.priority;

    if (owner->actuator && !offered)
        owner_describe_unoffered(work, text, size);
    else if (owner->actuator)
        snprintf(text, size, "%s cannot take it at priority %" PRId32, brief(owner->actuator).text,
                 priority);
    else if (work->done > 0)
        snprintf(text, size,
                 "part of it is done, and too few are free for the rest at priority %" PRId32,
                 priority);
    else if (offering >= needed && eligible < team_size(work, eligible).min)
        snprintf(text, size, "too few can do it, as a member of two groups counts only once");
    else if (needed > 1 && offering > 0 && !offered)
        snprintf(text, size, "it needs %" PRIu32 " members, and only %" PRIu32 " can do it", needed,
                 offering);
    else if (needed > 1 && offering > 0)
        snprintf(text, size,
                 "it needs %" PRIu32 " members, and fewer are free at priority %" PRId32, needed,
                 priority);
    else if (offered)
        snprintf(text, size, "all who offer it are busy at priority %" PRId32 " or higher",
                 priority);
    else
        snprintf(text, size, "nobody offers it");
}

void owner_explain(struct work *work, enum waiting_reason reason)
{
    char shortage[sizeof(struct brief) + 64];
    const char *text = shortage;

    if (!work_is_owned(work) || work->owner->reason == reason)
        return;
    work->owner->reason = reason;
    ticket_pass_turn(&work->ticket); /* those behind it wait for the new reason too */
    if (!is_observed(work->arbitrator->context, CKIT_EVENT_WAITING))
        return;
    if (reason == WAITING_FOR_WORD)
        text = "not every role and member has said what it offers";
    else if (reason == WAITING_TO_RETRY)
        text = "resting before it is tried again, having failed";
    else if (reason == WAITING_AFTER_REFUSAL)
        text = "resting before it is tried again, having been refused";
    else if (reason == WAITING_FOR_COALITION)
        text = "its coalition is being formed";
    else if (reason == WAITING_FOR_VOLUNTEERS)
        text = "too few agents that can do it could be found for a coalition";
    else
        describe_shortage(work, reason == WAITING_FOR_CAPACITY, shortage, sizeof shortage);
    EMIT_WORK(work->arbitrator, CKIT_EVENT_WAITING, &work->charge, .reason = text);
}

bool owner_will_wait(struct work *work)
{
    bool offered = recruit_is_possible(work);

    if (work->declined || (work->kind == WORK_ACTION && !offered))
        return false;
    work->owner->between_tries = true;
    owner_explain(work, offered ? WAITING_FOR_CAPACITY : WAITING_FOR_OFFERS);
    return true;
}

void owner_suspend(struct work *work)
{
    work->started = false;
    work->progress = work->told = PROGRESS_NONE;
    work->owner->between_tries = true;
    regards_forget(work, FORGET_QUOTES);
    intentions_update(work, true);
    coalition_log(work);
    owner_explain(work, WAITING_FOR_CAPACITY);
}

/* A refusal may have been caused by some other member, if they share one, so any change undoes it.
 */
void owner_resume(struct work *work)
{
    if (work->owner->between_tries && work->refusals > 0 &&
        work->refused_epoch != execution_of(work->arbitrator)->epoch)
        regards_forget(work, FORGET_REFUSALS);
}

/* ---- Moving ---- */

struct ending owner_moving_away(const struct work *work)
{
    char reason[sizeof(struct brief) + 16];

    snprintf(reason, sizeof reason, "it moves to %s", brief(work->owner->prefer).text);
    return ending_of(store_of(work->arbitrator), CKIT_CANCELLED, reason);
}

void owner_arrive(struct work *work, const struct link *preferred)
{
    bool role = preferred->side == LINK_TO_ROLE;

    if (role || work->alone)
        work->team = role ? (ckit_team){1, 1} : team_size(work, 1);
    work->alone = role;
}

/* ---- Ending ---- */

static void wake_from_rest(struct deadline *deadline)
{
    struct work *work = OWNER(deadline, struct owner, rest)->work;

    work->resting = false;
    regards_forget(work, FORGET_REFUSALS);
    work_touch(work);
}

void owner_rest(struct work *work, ckit_time time, enum waiting_reason reason)
{
    work->resting = true;
    deadline_set_background(work->arbitrator->context, &work->owner->rest,
                            reason == WAITING_FOR_VOLUNTEERS);
    deadline_set(work->arbitrator->context, &work->owner->rest, time, wake_from_rest);
    owner_explain(work, reason);
}

static void start_over(struct work *work)
{
    struct store *store = store_of(work->arbitrator);

    journal_flush(work);
    if (work->started)
        work->owner->replacements = 0;
    work->ending = work->started = work->fell_short = work->interrupted = false;
    work->progress = work->told = PROGRESS_NONE;
    work->done = work->vacated.count = 0;
    work->charge.placement = next_serial(work->arbitrator->context);
    work->owner->between_tries = true;
    work->owner->reason = WAITING_UNSAID;
    ending_release(store, &work->end);
    ending_release(store, &work->setback);
    terms_free(store, &work->by);
    regards_forget(work, FORGET_QUOTES | FORGET_DONE);
    intentions_update(work, true);
    work_touch(work);
}

bool owner_tries_again(struct work *work)
{
    ckit_outcome outcome = work->end.outcome;
    bool failed = outcome == CKIT_FAILED;

    if (work->final || (work->kind == WORK_ACTION && outcome != CKIT_REFUSED) ||
        (failed && !work->owner->retry) || (outcome == CKIT_LOST && work->charge.once))
        return false;
    start_over(work);
    if (failed)
        owner_rest(work, work->owner->retry, WAITING_TO_RETRY);
    else if (work->declined)
        owner_rest(work, REST_AFTER_REFUSAL, WAITING_AFTER_REFUSAL);
    return true;
}

static void report(struct work *work)
{
    struct arbitrator *arbitrator = work->arbitrator;
    struct notice *notice = notice_post(arbitrator->context, NOTICE_REPORT, work->owner->request);

    notice->charge = charge_copy(&work->charge);
    ending_assign(store_of(arbitrator), &notice->ending, &work->end);
    journal_close(work, flags_of(work));
}

void owner_conclude(struct work *work)
{
    struct context *context = work->arbitrator->context;
    struct owner *owner = work->owner;

    if (work_is_owned(work))
        report(work);
    coalition_release(work);
    if (owner->concluded)
        owner->concluded(owner->context);
    if (owner->serves) {
        list_remove(&owner->serves->servers, &owner->serving);
        instruction_lost_server(owner->serves);
    }
    deadline_clear(context, &owner->timeout);
    deadline_clear(context, &owner->rest);
    deadline_clear(context, &owner->pause);
    ticket_withdraw(&work->ticket); /* its line borrows these names */
    term_release(&context->store, owner->actor);
    term_release(&context->store, owner->actuator);
    term_release(&context->store, owner->prefer);
    DELETE(&context->store, owner);
    work->owner = NULL;
}
