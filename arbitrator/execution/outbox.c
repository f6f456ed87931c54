/* A staged message holds its sender's port, in case the link closes before the step ends. */
#include "execution/outbox.h"

#include "execution/advert.h"

struct message *outbox_stage(struct link *link, enum message_kind kind, uint64_t id)
{
    struct message *message = message_create(store_of(link->arbitrator), kind, id);

    message->port = link->port;
    queue_push(&execution_of(link->arbitrator)->outbox, message);
    arbitrator_unsettle(link->arbitrator);
    return message;
}

/* With shared members, an agent can refuse what its offers say it could take, and later be able to
 * take it with its offers unchanged. Reservations are no change, so a refusal cannot wake itself.
 */
void outbox_owe_wake(struct link *link)
{
    struct execution *execution = execution_of(link->arbitrator);

    if (!link_is_usable(link) || list_holds(&execution->owed_wakes, &link->owed_wake))
        return;
    link->refused = execution->epoch;
    list_add(&execution->owed_wakes, &link->owed_wake);
}

static void wake(struct link *link)
{
    list_remove(&execution_of(link->arbitrator)->owed_wakes, &link->owed_wake);
    outbox_stage(link, MESSAGE_WAKE, 0);
}

void outbox_wake_members(struct arbitrator *arbitrator)
{
    LIST_EACH (link, &execution_of(arbitrator)->owed_wakes, struct link, owed_wake)
        if (link->side == LINK_TO_MEMBER)
            wake(link);
}

static struct message *first_reply_to(const struct link *link)
{
    struct message *message = execution_of(link->arbitrator)->outbox.first;

    while (message && (message->port != link->port || !message_has_reply(message)))
        message = message->next;
    return message;
}

static bool is_replying_upward(const struct arbitrator *arbitrator)
{
    TREE_EACH (link, &arbitrator->superiors, struct link, node)
        if (first_reply_to(link))
            return true;
    return false;
}

/* A greeting has its own OFFERS, since that is what the superior waits for. */
static void advertise_to(struct link *link, const advert_array *changes)
{
    struct arbitrator *arbitrator = link->arbitrator;

    if (!link->greeted) {
        adverts_list(arbitrator, &outbox_stage(link, MESSAGE_OFFERS, 0)->reply.adverts);
        link->greeted = true;
        return;
    }

    struct message *carrier = changes->count ? first_reply_to(link) : NULL;
    if (changes->count && !carrier)
        carrier = outbox_stage(link, MESSAGE_OFFERS, 0);
    for (uint32_t i = 0; i < changes->count; i++)
        adverts_push(store_of(arbitrator), &carrier->reply.adverts, &changes->items[i]);
}

static void advertise(struct arbitrator *arbitrator)
{
    advert_array changes = {0};

    if (execution_of(arbitrator)->changed_listings.first)
        adverts_revise(arbitrator, is_replying_upward(arbitrator), &changes);
    TREE_EACH (link, &arbitrator->superiors, struct link, node)
        if (link_is_usable(link))
            advertise_to(link, &changes);
    if (changes.items)
        adverts_free(store_of(arbitrator), &changes);
}

void outbox_flush(struct arbitrator *arbitrator)
{
    struct execution *execution = execution_of(arbitrator);
    struct message *message;

    LIST_EACH (link, &execution->owed_wakes, struct link, owed_wake) {
        if (link->refused == execution->epoch)
            break; /* and so was everybody after it */
        wake(link);
    }
    if (arbitrator->announced)
        advertise(arbitrator);
    while ((message = queue_pop(&execution->outbox))) {
        struct link *link = link_at(arbitrator->context, message->port);
        if (link)
            link_send(link, message);
        else
            message_destroy(store_of(arbitrator), message);
    }
}
