/* A message travels as `tell(Content)`, or the like, where the kit's terms can say it exactly, so
 * that any planner can read it. Otherwise it is `kqml(Performative, Text, Id, InReplyTo)`. */
#include "kit/mail.h"

#include "kit/convert.h"
#include "kit/percepts.h"
#include "mind/beliefs.h"
#include "mind/cycle.h"
#include "mind/selection.h"
#include "mind/speech.h"
#include "mind/waiting.h"
#include "syntax/format.h"
#include "syntax/parser.h"
#include "terms/annotations.h"
#include "terms/order.h"

#include <stdlib.h>
#include <string.h>

struct letter {
    struct ring in_mailbox;
    term *message;
};

struct delivery {
    const char *agent, *reason;
    const ckit_term *content;
};

static bool is_plain_performative(const char *name)
{
    static const char *const plain[] = {"tell", "untell", "achieve", "unachieve", "signal"};
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
        if (strcmp(name, plain[i]) == 0)
            return true;
    return false;
}

/* ---- Sending ---- */

static const ckit_term *seal(struct mind *mind, struct envelope envelope)
{
    struct heap *heap = &mind->heap;
    ckit *kit = mind->kit;
    if (!envelope.id && !envelope.in_reply_to && is_plain_performative(envelope.performative)) {
        const ckit_term *plain =
            term_to_kit(kit, STRUCTURE(heap, envelope.performative, envelope.content));
        if (plain &&
            !compare_terms(heap, term_from_kit(heap, ckit_arg(plain, 0)), envelope.content))
            return plain;
    }
    const ckit_term *parts[] = {
        ckit_string(kit, envelope.performative),
        ckit_string(kit, format_exactly(heap, envelope.content)),
        ckit_int(kit, (int64_t)envelope.id),
        ckit_int(kit, (int64_t)envelope.in_reply_to),
    };
    return ckit_compound(kit, "kqml", 4, parts);
}

static term *record_of_addressee(struct heap *heap, const char *name)
{
    return STRUCTURE(heap, "addressed", text_term(heap, name));
}

void mail_send(struct mind *mind, term *to, struct envelope envelope)
{
    struct heap *heap = &mind->heap;
    const char *name = is_named(to, "self", 0) ? mind_name(mind) : word_of(to);
    if (!name)
        heap_raise(heap, "wrong_arguments", "%s is not the name of an agent",
                   format_briefly(heap, to));
    mind_require(mind, ckit_send(mind->role, name, seal(mind, envelope)) == CKIT_OK);
    beliefs_add(heap, &mind->records, record_of_addressee(heap, name), true);
}

void mail_broadcast(struct mind *mind, struct envelope envelope)
{
    const ckit_term *sealed = seal(mind, envelope);
    mind_require(mind, sealed != NULL);
    for (const char *const *name = mind->options.agents; name && *name; name++)
        if (strcmp(*name, mind_name(mind)) != 0)
            ckit_send(mind->role, *name, sealed);
}

void mail_reply(struct mind *mind, const term *message, const char *performative, term *content)
{
    mail_send(mind, message->args[MAIL_SENDER],
              (struct envelope){performative, content,
                                .in_reply_to = (uint64_t)message->args[MAIL_ID]->number});
}

void mail_answer(struct mind *mind, const term *message, bool found)
{
    mail_reply(mind, message, found ? "tell" : "untell",
               resolve(&mind->heap, message->args[MAIL_CONTENT]));
}

/* ---- Receiving ---- */

static bool is_kqml(const ckit_term *content)
{
    return ckit_kind_of(content) == CKIT_COMPOUND && strcmp(ckit_name(content), "kqml") == 0 &&
           ckit_arity(content) == 4 && ckit_kind_of(ckit_arg(content, 0)) == CKIT_STRING &&
           ckit_kind_of(ckit_arg(content, 1)) == CKIT_STRING;
}

static uint64_t id_in(const ckit_term *kqml, size_t index)
{
    return (uint64_t)ckit_as_int(ckit_arg(kqml, index)) & ((UINT64_C(1) << 53) - 1);
}

/* Any other term is taken as told. */
static struct envelope unseal(struct heap *heap, const ckit_term *content)
{
    if (is_kqml(content))
        return (struct envelope){ckit_name(ckit_arg(content, 0)),
                                 parse_term_text(heap, ckit_name(ckit_arg(content, 1))),
                                 id_in(content, 2), id_in(content, 3)};
    if (ckit_kind_of(content) == CKIT_COMPOUND && ckit_arity(content) == 1 &&
        is_plain_performative(ckit_name(content)))
        return (struct envelope){ckit_name(content),
                                 .content = term_from_kit(heap, ckit_arg(content, 0))};
    return (struct envelope){"tell", .content = term_from_kit(heap, content)};
}

static struct intention *asker_of(struct mind *mind, uint64_t question)
{
    for (struct ring *link = mind->asking.next; question && link != &mind->asking;
         link = link->next)
        if (RING_ITEM(link, struct intention, in_queue)->wait.request == question)
            return RING_ITEM(link, struct intention, in_queue);
    return NULL;
}

static void take_reply(struct intention *asker, term *sender, struct envelope reply)
{
    struct heap *heap = &asker->mind->heap;
    struct wait *wait = &asker->wait;
    asker->mind->current = asker;
    term *answer = strcmp(reply.performative, "untell") == 0
                       ? heap->constants.no
                       : from_sender(heap, reply.content, sender);
    size_t base = list_to_scratch(heap, wait->subject);
    scratch_push(heap, answer);
    wait->subject = list_from_scratch(heap, base);
    if (--wait->replies_due == 0)
        wait_end(asker, wait->several ? wait->subject : answer);
}

static ckit_agentspeak_item item_for_message(struct mind *mind, const term *message)
{
    return item_for(mind, word_of(message->args[MAIL_PERFORMATIVE]), message->args[MAIL_CONTENT],
                    word_of(message->args[MAIL_SENDER]));
}

static bool is_accepted(struct mind *mind, const term *message)
{
    if (!mind->selectors.accept)
        return true;
    ckit_agentspeak_item item = item_for_message(mind, message);
    return mind->selectors.accept(mind->kit, &item, mind->options.context);
}

static void receive(struct mind *mind, void *context)
{
    const struct delivery *delivery = context;
    struct heap *heap = &mind->heap;
    struct envelope envelope = unseal(heap, delivery->content);
    term *sender = word_from_kit(heap, delivery->agent);
    term *message = STRUCTURE(heap, "kqml_received", sender, atom_term(heap, envelope.performative),
                              envelope.content, number_term(heap, (double)envelope.id));
    struct intention *asker = asker_of(mind, envelope.in_reply_to);
    if (!is_accepted(mind, message))
        return;
    if (asker) {
        take_reply(asker, sender, envelope);
        return;
    }
    if (mind->mail_count >= mind->options.max_intentions)
        heap_raise(heap, "limit", "a message is refused, as %u are unread", mind->mail_count);
    if (envelope.id)
        perceive_for_formula(mind, envelope.content);
    struct letter *letter = heap_calloc(heap, sizeof *letter);
    letter->message = message;
    ring_append(&mind->mailbox, &letter->in_mailbox);
    mind->mail_count++;
}

bool mail_receive(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    (void)role;
    return cycle_input(context, receive, &(struct delivery){from, .content = content});
}

static void take_back(struct mind *mind, void *context)
{
    const struct delivery *delivery = context;
    struct heap *heap = &mind->heap;
    mind->current = is_kqml(delivery->content) ? asker_of(mind, id_in(delivery->content, 2)) : NULL;
    if (beliefs_hold(heap, &mind->records, record_of_addressee(heap, delivery->agent)))
        heap_raise(heap, "undelivered", "a message to %s was not delivered: %s", delivery->agent,
                   delivery->reason);
}

void mail_return(ckit_role *role, const char *to, const ckit_term *content, const char *reason,
                 void *context)
{
    (void)role;
    cycle_input(context, take_back, &(struct delivery){to, reason, content});
}

/* ---- The mailbox ---- */

static ckit_agentspeak_item item_for_letter(struct mind *mind, struct ring *link)
{
    return item_for_message(mind, RING_ITEM(link, struct letter, in_mailbox)->message);
}

void mail_read(struct mind *mind)
{
    struct ring *link = select_from(mind, mind->selectors.message, &mind->mailbox, item_for_letter);
    struct letter *letter = RING_ITEM(link, struct letter, in_mailbox);
    term *message = letter->message;
    ring_remove(link);
    free(letter);
    mind->mail_count--;
    heed(mind, message);
    heap_commit(&mind->heap);
}

void mail_mark(struct mind *mind)
{
    for (struct ring *link = mind->mailbox.next; link != &mind->mailbox; link = link->next)
        heap_mark(&mind->heap, RING_ITEM(link, struct letter, in_mailbox)->message);
}

void mail_destroy(struct mind *mind)
{
    for (struct ring *link = mind->mailbox.next, *next; link != &mind->mailbox; link = next) {
        next = link->next;
        free(RING_ITEM(link, struct letter, in_mailbox));
    }
}
