/* Internal actions that speak to other agents, and the directory of their services. Every agent
 * keeps its own copy of the directory, which registering is broadcast to. */
#include "actions/action.h"

#include "kit/convert.h"
#include "kit/mail.h"
#include "mind/beliefs.h"
#include "mind/event.h"
#include "mind/waiting.h"
#include "syntax/format.h"
#include "terms/order.h"

#include <string.h>

/* .send(To, Performative, Content [, Answer [, Timeout]]). For what is no question, the fourth is
 * the id of the message that it replies to. */
static term *send_message(const struct call *call)
{
    struct mind *mind = call->mind;
    struct envelope envelope = {call_word(call, 1), .content = call->args[2]};
    bool asks = strncmp(envelope.performative, "ask", strlen("ask")) == 0;
    bool several = is_list(call->args[0]);
    term *receivers = several ? call_list(call, 0) : list_prepend(call->heap, call->args[0], NULL);
    ckit_time timeout = call->count == 5 ? duration_of(call->heap, call->args[4]) : CKIT_FOREVER;
    if (asks)
        envelope.id = ++mind->questions_asked;
    else if (call->count > 3 && (call_number(call, 3) < 0 || call_number(call, 3) > 0x1p53))
        call_reject(call, 3, "the id of a message");
    else if (call->count > 3)
        envelope.in_reply_to = (uint64_t)call_number(call, 3);
    for (term *rest = receivers, *receiver; (receiver = list_next(&rest));)
        mail_send(mind, receiver, envelope);
    if (!asks || call->count == 3)
        return call_truth(call, true);
    if (receivers->kind == TERM_NIL)
        return call_gives(call, 3, receivers);
    wait_begin(mind->current,
               (struct wait){.kind = WAIT_REPLY,
                             .result = call->args[3],
                             .request = envelope.id,
                             .replies_due = list_length(receivers),
                             .several = several},
               timeout);
    return call_truth(call, true);
}

static term *broadcast(const struct call *call)
{
    mail_broadcast(call->mind, (struct envelope){call_word(call, 0), .content = call->args[1]});
    return call_truth(call, true);
}

static term *my_name(const struct call *call)
{
    return call_gives(call, 0, word_from_kit(call->heap, mind_name(call->mind)));
}

static term *all_names(const struct call *call)
{
    struct heap *heap = call->heap;
    size_t base = heap->scratch.count;
    if (!call->mind->options.agents)
        scratch_push(heap, word_from_kit(heap, mind_name(call->mind)));
    for (const char *const *name = call->mind->options.agents; name && *name; name++)
        scratch_push(heap, word_from_kit(heap, *name));
    return call_gives(call, 0, list_from_scratch(heap, base));
}

/* ---- The directory ---- */

static void list_service(struct mind *mind, term *agent, term *service, bool is_offered)
{
    struct heap *heap = &mind->heap;
    term *entry = STRUCTURE(heap, "provider", agent, service);
    if (is_offered)
        beliefs_add(heap, &mind->records, entry, true);
    else
        beliefs_remove(heap, &mind->records, entry);
    if (!beliefs_hold(heap, &mind->records, STRUCTURE(heap, "subscribed", service)))
        return;
    term *belief = STRUCTURE(heap, "provider", agent, service->args[0]);
    if (is_offered)
        believe(mind, belief, false, NULL);
    else
        disbelieve(mind, belief, NULL);
}

void directory_hear(struct mind *mind, term *message)
{
    term *service = message->args[MAIL_CONTENT];
    if (service->kind != TERM_LIST || service->contents)
        heap_raise(&mind->heap, "wrong_arguments", "%s is not a service",
                   format_briefly(&mind->heap, service));
    list_service(mind, message->args[MAIL_SENDER], service,
                 is_named(message->args[MAIL_PERFORMATIVE], "df_register", 0));
}

/* A service is the list [Name] or [Name, Type], of strings. */
static term *call_service(const struct call *call, uint32_t count)
{
    term *service = NULL;
    while (count)
        service =
            list_prepend(call->heap, text_term(call->heap, call_word(call, --count)), service);
    return service;
}

static term *df_register(const struct call *call)
{
    term *service = call_service(call, call->count);
    list_service(call->mind, word_from_kit(call->heap, mind_name(call->mind)), service,
                 strcmp(call->name, ".df_register") == 0);
    mail_broadcast(call->mind, (struct envelope){call->name + 1, .content = service});
    return call_truth(call, true);
}

static term *providers(const struct call *call, term *service)
{
    struct heap *heap = call->heap;
    struct filing *cursor = beliefs_like(
        &call->mind->records, STRUCTURE(heap, "provider", variable_term(heap, NULL), service));
    size_t base = heap->scratch.count;
    for (const struct entry *entry; (entry = index_next(&cursor));)
        if (is_named(entry->stencil.term, "provider", 2) &&
            compare_terms(heap, entry->stencil.term->args[1], service) == 0)
            scratch_push(heap, entry->stencil.term->args[0]);
    return list_sorted(heap, list_from_scratch(heap, base));
}

static term *df_search(const struct call *call)
{
    return call_gives(call, call->count - 1, providers(call, call_service(call, call->count - 1)));
}

static term *df_subscribe(const struct call *call)
{
    term *service = call_service(call, call->count);
    beliefs_add(call->heap, &call->mind->records, STRUCTURE(call->heap, "subscribed", service),
                true);
    for (term *agents = providers(call, service), *agent; (agent = list_next(&agents));)
        list_service(call->mind, agent, service, true);
    return call_truth(call, true);
}

const struct action message_actions[] = {
    {".all_names", 1, 1, .run = all_names},
    {".broadcast", 2, 2, .run = broadcast, .step_only = true},
    {".df_deregister", 1, 2, .run = df_register, .step_only = true},
    {".df_register", 1, 2, .run = df_register, .step_only = true},
    {".df_search", 2, 3, .run = df_search},
    {".df_subscribe", 1, 2, .run = df_subscribe, .step_only = true},
    {".my_name", 1, 1, .run = my_name},
    {".send", 3, 5, .run = send_message, .step_only = true},
    {0},
};
