/* A coalition dissolves itself when its link with the agent that formed it ends. */
#include "execution/coalition.h"

#include "edges/membership.h"
#include "execution/owner.h"
#include "execution/recruit.h"
#include "step/notice.h"

static bool has_coalition(const struct work *work)
{
    return work->owner && work->owner->form.min && work->owner->actuator;
}

bool coalition_is_awaited(struct work *work)
{
    struct owner *owner = work->owner;

    if (!owner || !owner->form.min || owner->actuator)
        return false;
    if (!owner->forming)
        notice_post(work->arbitrator->context, NOTICE_FORM, work->id)->arbitrator =
            work->arbitrator;
    owner->forming = true;
    if (owner->reason != WAITING_FOR_VOLUNTEERS)
        owner_explain(work, WAITING_FOR_COALITION);
    return true;
}

static void try_later(struct work *work)
{
    owner_rest(work, work->arbitrator->context->patience, WAITING_FOR_VOLUNTEERS);
}

void coalition_adopt(struct work *work, const struct link *link)
{
    struct owner *owner = work->owner;

    owner->forming = false;
    if (!link) {
        try_later(work);
        return;
    }
    owner->actuator = term_keep(link->peer);
    owner->upward = owner->escalate = link->side == LINK_TO_SUPERIOR;
    work->offered_above = false;
    work_touch(work);
}

bool coalition_replace(struct work *work)
{
    if (!has_coalition(work))
        return false;

    const struct link *link = membership_find_either(work->arbitrator, work->owner->actuator);
    bool there = link && link_is_usable(link);
    if (there && recruit_is_possible(work))
        return false;
    coalition_release(work);
    if (there)
        try_later(work);
    else
        work_touch(work);
    return true;
}

void coalition_release(struct work *work)
{
    struct owner *owner = work->owner;

    if (!has_coalition(work))
        return;

    struct link *link = membership_find_either(work->arbitrator, owner->actuator);
    if (link)
        membership_end(link, "the coalition was dissolved");
    ticket_leave_line(&work->ticket); /* which borrows the name */
    term_assign(store_of(work->arbitrator), &owner->actuator, NULL);
    owner->upward = owner->escalate = false;
}
