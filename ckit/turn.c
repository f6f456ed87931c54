/* Runs the arbitrators, and turns their notices into callbacks. */
#include "turn.h"

#include "coalitions/errand.h"
#include "directory.h"
#include "execution/slots.h"
#include "execution/survey.h"
#include "knowledge/answer.h"
#include "post.h"
#include "request.h"
#include "step/notice.h"

enum { TURNS_PER_FLUSH = 16 }; /* at most, so that a chain of local messages shares its packets */

static bool is_busy(const ckit *kit)
{
    return kit->arrived.first || kit->context.unsettled.first || kit->context.notices.first;
}

bool kit_has_work(const ckit *kit)
{
    return is_busy(kit) || kit->hosts.due.first;
}

static void regain_control(ckit *kit)
{
    kit->stepping = true;
    if (kit_store(kit)->exhausted)
        store_give_up(kit_store(kit));
}

/* Around a callback the API is open, so nothing looked up before it can be trusted after it. */
#define CALL_BACK(kit, call) \
    ((kit)->stepping = (kit)->term_failed = false, (call), regain_control(kit))

static bool is_paused(const ckit *kit, const ckit_term *host)
{
    return kit->hosts.paused > 0 && station_is(&kit->hosts, host, STATION_PAUSED);
}

/* ---- To a role ---- */

static ckit_instruction instruction_of(const struct notice *notice)
{
    const struct charge *charge = &notice->charge;

    return (ckit_instruction){.id = notice->id,
                              .work = charge->work,
                              .task = charge->task,
                              .priority = charge->priority,
                              .share = charge->share,
                              .origin = term_text(charge->origin)};
}

static bool is_open(const ckit_role *role)
{
    return role->role.arbitrator != NULL;
}

static void start(ckit *kit, ckit_role *role)
{
    if (ROLE_FUNCTION(role, start))
        CALL_BACK(kit, role->table->start(role, role->context));
    if (is_open(role) && !role->delayed && !role->role.started)
        role_started(&role->role);
}

static void stop(ckit *kit, ckit_role *role, ckit_id id)
{
    if (ROLE_FUNCTION(role, cancel))
        CALL_BACK(kit, role->table->cancel(role, id, role->context));
    else
        slots_finish(role->role.slots, id, (struct ending){.outcome = CKIT_CANCELLED});
}

static void force(ckit *kit, ckit_role *role, ckit_id id)
{
    if (ROLE_FUNCTION(role, kill))
        CALL_BACK(kit, role->table->kill(role, id, role->context));
    slots_give_up(role->role.slots, id);
}

static void notify_role(ckit *kit, ckit_role *role, const struct notice *notice)
{
    ckit_instruction instruction = instruction_of(notice);

    if (notice->kind == NOTICE_PRICE)
        CALL_BACK(kit, role->table->price(role, &instruction, role->context));
    else if (!slots_is_doing(role->role.slots, notice->id))
        return; /* it has finished since */
    else if (notice->kind == NOTICE_INSTRUCT)
        CALL_BACK(kit, role->table->instruct(role, &instruction, role->context));
    else if (notice->kind == NOTICE_CANCEL)
        stop(kit, role, notice->id);
    else if (notice->kind == NOTICE_KILL)
        force(kit, role, notice->id);
    else if (ROLE_FUNCTION(role, share))
        CALL_BACK(kit, role->table->share(role, notice->id, instruction.share, role->context));
}

static void free_role(ckit *kit, ckit_role *role)
{
    LIST_EACH (held, &kit->hosts.notices, struct notice, node)
        if (held->role == &role->role) {
            list_remove(&kit->hosts.notices, &held->node);
            notice_destroy(kit_store(kit), held);
        }
    list_remove(&kit->roles, &role->in_kit);
    if (ROLE_FUNCTION(role, destroy))
        CALL_BACK(kit, role->table->destroy(role->context));
    term_release(kit_store(kit), role->claims);
    DELETE(kit_store(kit), role);
}

/* ---- Letters ---- */

static bool role_claims(const ckit_role *role, const struct letter *letter)
{
    return role->claims && term_is_named(letter->content) &&
           role->claims == term_name(letter->content);
}

static bool is_claimed(ckit *kit, const struct letter *letter)
{
    const ckit_agent *agent = directory_find_on(kit, letter->to, letter->to_host);

    if (!agent)
        return false;
    TREE_EACH (role, &agent->roles, ckit_role, in_agent)
        if (role_claims(role, letter))
            return true;
    return false;
}

/* A callback can destroy any role, or the agent, so each is looked up afresh. */
static bool hand_over(ckit *kit, const struct letter *letter)
{
    const ckit_term *after = NULL;
    bool taken = false, claimed = is_claimed(kit, letter);
    ckit_role *role;

    while (!kit->doomed &&
           (role = kit_role_after(directory_find_on(kit, letter->to, letter->to_host), after))) {
        term_assign(kit_store(kit), &after, role->role.name);
        if (ROLE_FUNCTION(role, message) && (!claimed || role_claims(role, letter)))
            CALL_BACK(kit, taken |= role->table->message(role, term_text(letter->from),
                                                         letter->content, role->context));
    }
    term_release(kit_store(kit), after);
    return taken;
}

static void hand_back(ckit *kit, const struct letter *letter)
{
    ckit_role *role = kit_find_role(directory_find_here(kit, letter->from), letter->role);

    if (role && ROLE_FUNCTION(role, undelivered))
        CALL_BACK(kit, role->table->undelivered(role, term_text(letter->to), letter->content,
                                                term_text(letter->reason), role->context));
}

static void deliver_letter(ckit *kit, struct message *message)
{
    const struct letter *letter = &message->letter;
    bool back = message->kind == MESSAGE_BOUNCE;

    if (is_paused(kit, back ? letter->from_host : letter->to_host)) {
        queue_push(&kit->hosts.letters, message);
        return;
    }
    if (back) {
        hand_back(kit, letter);
    } else if (message->kind == MESSAGE_FORM) {
        errands_take_letter(kit, letter);
    } else if (!hand_over(kit, letter)) {
        post_bounce(kit, message,
                    directory_find_on(kit, letter->to, letter->to_host)
                        ? "none of its roles takes messages"
                        : "the agent has gone");
        return;
    }
    message_destroy(kit_store(kit), message);
}

/* ---- To the maker of a request ---- */

static void report(const struct request *request, const struct notice *notice)
{
    const struct ending *ending = &notice->ending;
    ckit_report report = {.id = request->id,
                          .work = notice->charge.work,
                          .task = notice->charge.task,
                          .outcome = ending->outcome,
                          .by = ending->by,
                          .result = ending->result,
                          .reason = term_text(ending->reason)};

    if (request->report.fn)
        CALL_BACK(request->kit, request->report.fn(request->role, &report, request->context));
}

static void list_actuators(const struct request *request, const ckit_term *list)
{
    struct store *store = kit_store(request->kit);
    ARRAY(ckit_actuator) actuators = {0};

    for (uint32_t i = 0; i < list->count; i++)
        *ARRAY_PUSH(store, &actuators) = (ckit_actuator){
            .candidate = survey_candidate(list->args[i]), .offers = list->args[i]->args[1]};
    CALL_BACK(request->kit, request->actuators(request->role, actuators.items, actuators.count,
                                               request->context));
    ARRAY_FREE(store, &actuators);
}

static void tell_formed(const struct request *request, const struct notice *notice)
{
    ckit_error error;

    if (notice->status != CKIT_OK)
        error_set(&error, notice->status, "%s", term_text(notice->ending.reason));
    if (request->formed)
        CALL_BACK(request->kit, request->formed(request->role, term_text(notice->ending.result),
                                                notice->status ? &error : NULL, request->context));
}

static void tell_joined(const struct request *request, const struct notice *notice)
{
    ckit_error error;

    if (notice->status != CKIT_OK)
        error_set(&error, notice->status, "%s", term_text(notice->ending.reason));
    if (request->joined)
        CALL_BACK(request->kit,
                  request->joined(request->kit, notice->status ? &error : NULL, request->context));
}

static bool is_last(const struct request *request, const struct notice *notice)
{
    if (request->kind == REQUEST_GOAL)
        return notice->kind == NOTICE_GOAL_OVER;
    return request->kind != REQUEST_WATCH && request->kind != REQUEST_OFFER &&
           notice->kind != NOTICE_PROGRESS;
}

/* It calls back from a copy, since the callback may cancel the request. */
static void notify_requester(ckit *kit, struct request *live, const struct notice *notice)
{
    const struct request request = *live;

    if (is_last(live, notice))
        request_destroy(live);
    else if (notice->kind == NOTICE_OFFER)
        list_add(&execution_of(live->role->role.arbitrator)->offer_waits, &live->offer.wait.node);
    if (notice->kind == NOTICE_TIMER)
        CALL_BACK(kit, request.timer.fn(kit, request.context));
    else if (notice->kind == NOTICE_ANSWER && request.answer.fn)
        CALL_BACK(kit, request.answer.fn(request.role, &notice->answer->public, request.context));
    else if (notice->kind == NOTICE_REPORT)
        report(&request, notice);
    else if (notice->kind == NOTICE_PROGRESS && request.report.progress)
        CALL_BACK(kit, request.report.progress(request.role, request.id, notice->ending.result,
                                               request.context));
    else if (notice->kind == NOTICE_ACTUATORS)
        list_actuators(&request, notice->ending.result);
    else if (notice->kind == NOTICE_OFFER)
        CALL_BACK(kit, request.offer.fn(request.role, request.context));
    else if (notice->kind == NOTICE_JOINED)
        tell_joined(&request, notice);
    else if (notice->kind == NOTICE_FORMED)
        tell_formed(&request, notice);
}

/* ---- The turn ---- */

static void notify(ckit *kit, const struct notice *notice)
{
    ckit_role *role = OWNER(notice->role, ckit_role, role);
    struct request *request = role ? NULL : request_find(kit, notice->id);

    if (notice->kind == NOTICE_RETIRED)
        DELETE(kit_store(kit), OWNER(notice->arbitrator, ckit_agent, arbitrator));
    else if (role && notice->kind == NOTICE_ROLE_GONE)
        free_role(kit, role);
    else if (role && is_open(role) && notice->kind == NOTICE_START)
        start(kit, role);
    else if (role && is_open(role))
        notify_role(kit, role, notice);
    else if (request)
        notify_requester(kit, request, notice);
    else if (!role)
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

static bool holds_only_queries(const struct message_queue *queue)
{
    for (const struct message *message = queue->first; message; message = message->next)
        if (message->kind != MESSAGE_QUERY && message->kind != MESSAGE_ANSWER)
            return false;
    return true;
}

/* What a message causes waits for the next turn, so each link keeps its order. But queries and
 * answers may pass each other, so while nothing else is under way they go depth first: a query of
 * a whole fleet then has a few dozen messages alive, and not one for each agent. Where paths meet
 * they go abreast, so that the copies of a query arrive in time to be joined. */
static void deliver_arrived(ckit *kit, struct message_queue *letters)
{
    struct message_queue arrived = kit->arrived;
    bool depth_first = holds_only_queries(&arrived);
    struct message *message;

    kit->arrived = (struct message_queue){0};
    while ((message = queue_pop(&arrived))) {
        if (message_is_letter(message))
            queue_push(letters, message);
        else
            link_deliver(&kit->context, message);
        term_sweep(kit_store(kit));
        depth_first = depth_first && !kit->context.paths_meet && holds_only_queries(&kit->arrived);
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
    while (deadline_next(context) <= context->now && context->deadlines.root)
        deadline_fire(context);
    arbitrators_settle(context);
    term_sweep(&context->store);

    bool called = notify_all(kit) || letters.first;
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
