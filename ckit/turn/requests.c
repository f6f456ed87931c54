/* Turns a notice into a call of the function that a request was made with. */
#include "execution/survey.h"
#include "knowledge/answer.h"
#include "turn/callback.h"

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
void notify_requester(ckit *kit, struct request *live, const struct notice *notice)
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
