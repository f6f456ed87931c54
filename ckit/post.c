/* A letter goes straight to its agent's host, so it needs no link and costs one message. */
#include "post.h"

#include "directory.h"
#include "hosts/channel.h"
#include "require.h"

static void post(ckit *kit, struct message *message)
{
    const struct letter *letter = &message->letter;
    bool back = message->kind == MESSAGE_BOUNCE;
    const ckit_term *here = back ? letter->to_host : letter->from_host;
    const ckit_term *there = back ? letter->from_host : letter->to_host;

    kit->context.sent[message->kind]++;
    EMIT_FROM(&kit->context, term_text(back ? letter->to : letter->from), CKIT_EVENT_MESSAGE,
              .peer = term_text(back ? letter->from : letter->to),
              .name = message_name(message->kind), .term = letter->content);
    if (kit->context.lease && here != there)
        channel_dispatch(station_lease(kit, here, there), 0, message);
    else
        kit->context.transmit(&kit->context, here, there, message);
}

static struct message *turn_round(ckit *kit, struct message *letter, const char *reason)
{
    letter->kind = MESSAGE_BOUNCE;
    term_assign(kit_store(kit), &letter->letter.reason, term_string(kit_store(kit), reason));
    return letter;
}

void post_bounce(ckit *kit, struct message *letter, const char *reason)
{
    post(kit, turn_round(kit, letter, reason));
}

void post_return(ckit *kit, struct message *letter, const char *reason)
{
    queue_push(&kit->arrived, turn_round(kit, letter, reason));
}

void post_letter(ckit *kit, enum message_kind kind, const struct letter *letter)
{
    struct message *message = message_create(kit_store(kit), kind, 0);

    message->letter = (struct letter){.from = term_keep(letter->from),
                                      .from_host = term_keep(letter->from_host),
                                      .role = term_keep(letter->role),
                                      .to = term_keep(letter->to),
                                      .to_host = term_keep(letter->to_host),
                                      .content = term_keep(letter->content)};
    post(kit, message);
}

/* A letter that joins others in a queue needs no time of its own, unless it is observed. */
static bool make_way(ckit *kit, const ckit_term *here, const ckit_term *there)
{
    const struct station *station = station_find(&kit->hosts, here);
    const struct channel *channel = station ? channel_find(station, there) : NULL;

    if (!channel || channel->backlog.count == 0 || kit->context.observed)
        kit->context.now = ckit_now(kit);
    return !channel || !channel_is_full(channel) ||
           FAIL(kit, CKIT_BUSY, "too much is waiting to be sent to the host %s", brief(there).text);
}

static bool send_letter(ckit *kit, ckit_role *role, const char *to, const ckit_term *content)
{
    const struct arbitrator *sender = role->role.arbitrator;
    const ckit_term *name = require_name(kit, to, "a receiver's name");

    if (!name || !require_value(kit, content, "a message"))
        return false;

    const ckit_agent *receiver = directory_find(name);
    if (!receiver)
        return FAIL(kit, CKIT_NOT_FOUND, "there is no agent named %s", brief(name).text);
    if (!make_way(kit, sender->host, receiver->arbitrator.host))
        return false;
    post_letter(kit, MESSAGE_LETTER,
                &(struct letter){.from = sender->name,
                                 .from_host = sender->host,
                                 .role = role->role.name,
                                 .to = name,
                                 .to_host = receiver->arbitrator.host,
                                 .content = content});
    return true;
}

ckit_status ckit_send(ckit_role *role, const char *to, const ckit_term *content)
{
    RETURN_GUARDED(role->kit, QUEUES, ckit_status,
                   send_letter(guarded, role, to, content) ? CKIT_OK : guarded->error.status,
                   guarded->error.status);
}
