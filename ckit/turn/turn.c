/* Delivers, settles, calls back and sends. */
#include "turn/turn.h"

#include "coalitions/errand.h"
#include "turn/callback.h"

enum { TURNS_PER_FLUSH = 16 }; /* at most, so that a chain of local messages shares its packets */

static bool is_busy(const ckit *kit)
{
    return kit->arrived.first || kit->context.unsettled.first || kit->context.notices.first;
}

bool kit_has_work(const ckit *kit)
{
    return is_busy(kit) || kit->hosts.due.first;
}

static void notify(ckit *kit, const struct notice *notice)
{
    ckit_role *role = OWNER(notice->role, ckit_role, role);
    struct request *request = role ? NULL : request_find(kit, notice->id);

    if (notice->kind == NOTICE_RETIRED)
        DELETE(kit_store(kit), OWNER(notice->arbitrator, ckit_agent, arbitrator));
    else if (role)
        notify_role(kit, role, notice);
    else if (request)
        notify_requester(kit, request, notice);
    else
        errands_take_notice(kit, notice);
}

static bool must_wait(const ckit *kit, const struct notice *notice)
{
    const struct request *request = notice->role ? NULL : request_find(kit, notice->id);
    const struct role *role = request && request->role ? &request->role->role : notice->role;

    return role && role->arbitrator && is_paused(kit, role->arbitrator->host);
}

static bool notify_all(ckit *kit)
{
    struct list notices = kit->context.notices;
    bool any = notices.first;
    struct notice *notice;

    kit->context.notices = (struct list){0};
    while (!kit->doomed && (notice = LIST_POP(&notices, struct notice, node))) {
        if (kit->hosts.paused > 0 && must_wait(kit, notice)) {
            list_add(&kit->hosts.notices, &notice->node);
            continue;
        }
        notify(kit, notice);
        notice_destroy(kit_store(kit), notice);
        term_sweep(kit_store(kit));
    }
    return any;
}

static bool only_asks_below(const struct message_queue *queue)
{
    for (const struct message *message = queue->first; message; message = message->next)
        if (message->kind == MESSAGE_QUERY ? message->inquiry.via != NULL
                                           : message->kind != MESSAGE_ANSWER)
            return false;
    return true;
}

/* What a message causes waits for the next turn, so each link keeps its order. But queries and
 * answers may pass each other, so while nothing else is under way they go depth first: a query of
 * a whole fleet then has a few dozen messages alive, and not one for each agent. Where paths meet,
 * as they do on the way up, they go abreast, so that equal queries arrive in time to be joined. */
static void deliver_arrived(ckit *kit, struct message_queue *letters)
{
    struct message_queue arrived = kit->arrived;
    bool depth_first = only_asks_below(&arrived);
    struct message *message;

    kit->arrived = (struct message_queue){0};
    while ((message = queue_pop(&arrived))) {
        if (message->kind == MESSAGE_QUERY && arrived.first && arrived.first->kind == MESSAGE_QUERY)
            link_prefetch(&kit->context, arrived.first);
        if (message_is_letter(message))
            queue_push(letters, message);
        else
            link_deliver(&kit->context, message);
        term_sweep(kit_store(kit));
        depth_first = depth_first && !kit->context.paths_meet && only_asks_below(&kit->arrived);
        if (depth_first)
            queue_join_first(&arrived, &kit->arrived);
    }
}

static bool turn(ckit *kit)
{
    struct context *context = &kit->context;
    struct message_queue letters = {0};
    struct message *message;

    deliver_arrived(kit, &letters);
    while (context->deadlines.root && deadline_next(context) <= context->now)
        deadline_fire(context);
    arbitrators_settle(context);
    term_sweep(&context->store);

    bool called = (context->notices.first && notify_all(kit)) || letters.first;
    while (!kit->doomed && (message = queue_pop(&letters))) {
        deliver_letter(kit, message);
        term_sweep(&context->store);
    }
    if (kit->hosts.due.first && (!is_busy(kit) || ++kit->hosts.turns == TURNS_PER_FLUSH))
        hosts_flush(&kit->hosts);
    return called;
}

static bool turn_until_called(ckit *kit, int most)
{
    bool called = turn(kit);

    while (!called && --most > 0 && is_busy(kit))
        called = turn(kit);
    return called;
}

static bool turn_guarded(ckit *kit, int most)
{
    RETURN_GUARDED(kit, CHANGES_KIT, bool, turn_until_called(guarded, most), false);
}

bool kit_turn(ckit *kit, int most)
{
    kit->turning = true;

    bool called = turn_guarded(kit, most);
    kit->turning = false;
    return called;
}
