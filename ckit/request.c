/* The table of requests, timers, and cancelling. */
#include "request.h"

#include <inttypes.h>

#include "execution/goal.h"
#include "knowledge/watcher.h"
#include "require.h"
#include "step/notice.h"

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)id, OWNER(node, struct request, node)->id);
}

struct request *request_create(ckit *kit, ckit_role *role, enum request_kind kind, void *context)
{
    struct request *request = NEW(kit_store(kit), struct request);

    request->kit = kit;
    request->role = role;
    request->id = next_id(&kit->context);
    request->kind = kind;
    request->context = context;
    tree_insert(&kit->requests, &request->node, &request->id, id_order);
    if (role)
        list_add(&role->requests, &request->in_role);
    return request;
}

struct request *request_find(const ckit *kit, ckit_id id)
{
    return TREE_FIND(&kit->requests, &id, id_order, struct request, node);
}

void request_destroy(struct request *request)
{
    ckit *kit = request->kit;

    if (request->role)
        list_remove(&request->role->requests, &request->in_role);
    tree_remove(&kit->requests, &request->node);
    if (request->kind == REQUEST_TIMER)
        deadline_clear(&kit->context, &request->timer.deadline);
    if (request->kind == REQUEST_OFFER)
        list_remove(&execution_of(request->role->role.arbitrator)->offer_waits,
                    &request->offer.wait.node);
    if (request->kind == REQUEST_WATCH) {
        watcher_destroy(request->answer.watcher);
        EMIT(request->role->role.arbitrator, CKIT_EVENT_UNWATCH, .id = request->id,
             .role = ckit_role_name(request->role));
    }
    DELETE(kit_store(kit), request);
}

/* Returns false if the work is over already. */
static bool stop_work(const struct request *request)
{
    struct arbitrator *arbitrator = request->role->role.arbitrator;

    if (request->kind == REQUEST_GOAL)
        return goal_cancel(arbitrator, request->id);

    struct work *work = work_find(arbitrator, request->id);
    if (work)
        work_end(work, (struct ending){.outcome = CKIT_CANCELLED}, true);
    return work != NULL;
}

static bool is_work(const struct request *request)
{
    return request->kind == REQUEST_ACTION || request->kind == REQUEST_GOAL;
}

void requests_abandon(ckit_role *role)
{
    LIST_EACH (request, &role->requests, struct request, in_role) {
        if (is_work(request))
            stop_work(request);
        request_destroy(request);
    }
}

static bool cancel(ckit *kit, ckit_id id)
{
    struct request *request = request_find(kit, id);

    if (!request || (is_work(request) && !stop_work(request)))
        return FAIL(kit, CKIT_NOT_FOUND, "request %" PRIu64 " is over, or never was", id);
    if (request->kind == REQUEST_TIMER || request->kind == REQUEST_WATCH ||
        request->kind == REQUEST_OFFER)
        request_destroy(request);
    else if (!is_work(request))
        return FAIL(kit, CKIT_INVALID, "request %" PRIu64 " is a question, which ends by itself",
                    id);
    return true;
}

ckit_status ckit_cancel(ckit *kit, ckit_id id)
{
    RETURN_STATUS(kit, cancel(kit, id));
}

static void ring(struct deadline *deadline)
{
    const struct request *request = OWNER(deadline, struct request, timer.deadline);

    notice_post(&request->kit->context, NOTICE_TIMER, request->id);
}

static ckit_id set_timer(ckit *kit, ckit_time delay, const ckit_timer_options *options,
                         ckit_timer_fn fn, void *context)
{
    if (!require_duration(kit, delay, "a timer's delay"))
        return 0;
    if (!fn)
        return FAIL(kit, CKIT_INVALID, "a timer's function is required");

    struct request *request =
        request_create(kit, options ? options->role : NULL, REQUEST_TIMER, context);
    request->timer.fn = fn;
    request->timer.deadline.background = options && options->background;
    deadline_set(&kit->context, &request->timer.deadline, delay, ring);
    return request->id;
}

ckit_id ckit_after(ckit *kit, ckit_time delay, const ckit_timer_options *options, ckit_timer_fn fn,
                   void *context)
{
    RETURN_ID(kit, set_timer(kit, delay, options, fn, context));
}
