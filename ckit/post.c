/* A letter goes straight to its agent's host, so it needs no link and costs one message. */
#include "post.h"

#include "require.h"

static void post(ckit *kit, const ckit_term *from_host, const ckit_term *to_host,
                 struct message *message)
{
    const struct letter *letter = &message->letter;
    bool back = message->kind == MESSAGE_BOUNCE;

    kit->context.sent[message->kind]++;
    EMIT_FROM(&kit->context, term_text(back ? letter->to : letter->from), CKIT_EVENT_MESSAGE,
              .peer = term_text(back ? letter->from : letter->to),
              .name = message_name(message->kind));
    kit->context.transmit(&kit->context, from_host, to_host, message);
}

void post_bounce(ckit *kit, const ckit_term *from_host, struct message *letter, const char *reason)
{
    letter->kind = MESSAGE_BOUNCE;
    letter->letter.reason = term_keep(term_string(kit_store(kit), reason));
    post(kit, from_host, letter->letter.from_host, letter);
}

static bool send_letter(ckit *kit, ckit_role *role, const char *to, const ckit_term *content)
{
    const struct arbitrator *sender = role->role.arbitrator;
    const ckit_term *name = require_name(kit, to, "a receiver's name");

    if (!name || !require_value(kit, content, "a message"))
        return false;

    const ckit_agent *receiver = kit_find_agent(kit, name);
    if (!receiver)
        return FAIL(kit, CKIT_NOT_FOUND, "there is no agent named %s", brief(name).text);

    struct message *message = message_create(kit_store(kit), MESSAGE_LETTER, 0);
    message->letter = (struct letter){.from = term_keep(sender->name),
                                      .from_host = term_keep(sender->host),
                                      .role = term_keep(role->role.name),
                                      .to = term_keep(name),
                                      .content = term_keep(content)};
    post(kit, sender->host, receiver->arbitrator.host, message);
    return true;
}

ckit_status ckit_send(ckit_role *role, const char *to, const ckit_term *content)
{
    RETURN_STATUS(role->kit, send_letter(guarded, role, to, content));
}
