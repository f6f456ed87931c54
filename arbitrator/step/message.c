/* What each kind of message is called, and what it holds. */
#include "step/message.h"

enum body {
    BODY_none,
    BODY_letter,
    BODY_greeting,
    BODY_probe,
    BODY_inquiry,
    BODY_answer,
    BODY_update,
    BODY_order,
    BODY_reply
};

static const struct {
    const char *name;
    enum body body;
} kinds[] = {
#define X(kind, name, body) {name, BODY_##body},
    MESSAGE_TABLE(X)
#undef X
};

static void release_bulletin(struct store *store, struct bulletin *bulletin)
{
    term_release(store, bulletin->missing);
    entries_free(store, &bulletin->entries);
}

static void release_letter(struct store *store, const struct letter *letter)
{
    const ckit_term *terms[] = {letter->from,    letter->from_host, letter->role,  letter->to,
                                letter->to_host, letter->content,   letter->reason};

    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        term_release(store, terms[i]);
}

void message_destroy(struct store *store, struct message *message)
{
    switch (kinds[message->kind].body) {
    case BODY_none:
        break;
    case BODY_letter:
        release_letter(store, &message->letter);
        break;
    case BODY_greeting:
        term_release(store, message->greeting.member);
        term_release(store, message->greeting.group);
        break;
    case BODY_probe:
        term_release(store, message->probe.seeker);
        term_release(store, message->probe.path);
        break;
    case BODY_inquiry:
        term_release(store, message->inquiry.subject);
        term_release(store, message->inquiry.test);
        term_release(store, message->inquiry.via);
        break;
    case BODY_answer:
        release_bulletin(store, &message->answer);
        break;
    case BODY_update:
        for (uint32_t i = 0; i < message->update.count; i++)
            release_bulletin(store, &message->update.items[i]);
        ARRAY_FREE(store, &message->update);
        break;
    case BODY_order:
        charge_release(store, &message->order.charge);
        term_release(store, message->order.quotes);
        break;
    case BODY_reply:
        adverts_free(store, &message->reply.adverts);
        ending_release(store, &message->reply.ending);
        break;
    }
    store_give(store, message, message_size(message->kind));
}

const char *message_name(enum message_kind kind)
{
    return kinds[kind].name;
}

bool message_has_order(const struct message *message)
{
    return kinds[message->kind].body == BODY_order;
}

bool message_has_reply(const struct message *message)
{
    return kinds[message->kind].body == BODY_reply;
}
