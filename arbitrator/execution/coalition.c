/* A group that was founded for a goal dissolves itself when its link with the former ends. */
#include "execution/coalition.h"

#include "edges/membership.h"
#include "execution/recruit.h"
#include "step/notice.h"

/* Candidates can look free and yet be unable to start together, as when they share a member. */
enum { MOST_REPLACEMENTS = 3 };

static bool has_group(const struct work *work)
{
    return work->owner && work->owner->form.min && work->owner->actuator;
}

bool coalition_has_candidates(const struct arbitrator *former)
{
    TREE_EACH (link, &former->constituents, struct link, node)
        if (coalition_could_include(link))
            return true;
    return false;
}

static void ask_for_group(struct work *work)
{
    if (!work->owner->forming)
        notice_post(work->arbitrator->context, NOTICE_FORM, work->id)->arbitrator =
            work->arbitrator;
    work->owner->forming = true;
}

static bool is_placed(const struct work *work)
{
    return work->started || work->done > 0 || work->instructions.root;
}

bool coalition_is_awaited(struct work *work)
{
    if (!coalition_is_of_members(work) || is_placed(work) ||
        coalition_has_candidates(work->arbitrator))
        return false;
    ask_for_group(work);
    if (work->owner->reason != WAITING_FOR_VOLUNTEERS)
        owner_explain(work, WAITING_FOR_COALITION);
    return true;
}

static void try_later(struct work *work)
{
    owner_rest(work, work->arbitrator->context->patience, WAITING_FOR_VOLUNTEERS);
}

static void end_pause(struct deadline *deadline)
{
    work_touch(OWNER(deadline, struct owner, pause)->work);
}

/* Those outside the group do not say when they become free, so they are asked again later. */
static void pause_search(struct work *work)
{
    struct context *context = work->arbitrator->context;

    deadline_set_background(context, &work->owner->pause, true);
    deadline_set(context, &work->owner->pause, context->patience, end_pause);
}

void coalition_adopt(struct work *work, struct link *link)
{
    struct owner *owner = work->owner;

    owner->forming = false;
    if (has_group(work)) {
        owner->replacements += link != NULL;
        pause_search(work);
    }
    if (is_placed(work)) {
        if (link)
            membership_end(link, NULL);
    } else if (link) {
        coalition_release(work);
        owner->actuator = term_keep(link->peer);
        owner->upward = owner->escalate = link->side == LINK_TO_SUPERIOR;
        work->offered_above = false;
        work_touch(work);
    } else if (has_group(work) || coalition_has_candidates(work->arbitrator)) {
        work_touch(work);
    } else {
        try_later(work);
    }
}

bool coalition_replace(struct work *work)
{
    if (!has_group(work))
        return false;

    const struct link *link = membership_find_either(work->arbitrator, work->owner->actuator);
    bool there = link && link_is_usable(link);
    if (there && recruit_is_possible(work)) {
        if (!deadline_is_set(&work->owner->pause) && work->owner->replacements < MOST_REPLACEMENTS)
            ask_for_group(work);
        return false;
    }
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

    if (!has_group(work))
        return;

    struct link *link = membership_find_either(work->arbitrator, owner->actuator);
    if (link)
        membership_end(link, "the coalition was dissolved");
    ticket_leave_line(&work->ticket); /* which borrows the name */
    term_assign(store_of(work->arbitrator), &owner->actuator, NULL);
    owner->upward = owner->escalate = false;
}

static const ckit_term *list_holders(const struct work *work)
{
    struct store *store = store_of(work->arbitrator);
    term_array names = {0};

    TREE_EACH (instruction, &work->instructions, struct instruction, in_work)
        if (instruction_is_active(instruction))
            terms_push(store, &names, instruction->link->peer);

    const ckit_term *list = term_list(store, names.count, names.items);
    terms_free(store, &names);
    return list;
}

void coalition_log(struct work *work)
{
    if (!coalition_is_of_members(work))
        return;

    struct owner *owner = work->owner;
    bool whole = work_active(work) > 0 && work_active(work) + work->done >= work->team.min;
    if (owner->recruited && whole && !work->ending) {
        owner->recruited = false;
        owner->formed = true;
        EMIT_WORK(work->arbitrator, CKIT_EVENT_FORMED, &work->charge, .by = list_holders(work));
    } else if (owner->formed && !work->instructions.root && (work->ending || !work->started)) {
        owner->formed = false;
        EMIT_WORK(work->arbitrator, CKIT_EVENT_DISSOLVED, &work->charge, .by = NULL);
    }
}
