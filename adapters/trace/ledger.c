/* Follows each piece of work at its owner, from WANTED to ENDED. It waits whenever the owner has no
 * instruction out for it; a reservation is not yet one. */
#include "ledger.h"

#include <stdlib.h>
#include <string.h>
#include <utlist.h>

static struct wanted *find(const struct ledger *ledger, ckit_id work)
{
    struct wanted *wanted;

    HASH_FIND(hh, ledger->wanted, &work, sizeof work, wanted);
    return wanted;
}

static bool enter(struct ledger *ledger, const ckit_event *event)
{
    size_t owner_size = strlen(event->agent) + 1;
    struct wanted *wanted = calloc(1, sizeof *wanted + owner_size);

    if (!wanted)
        return false;
    wanted->work = event->work;
    wanted->priority = event->priority;
    wanted->since = event->time;
    memcpy(wanted->owner, event->agent, owner_size);
    HASH_ADD(hh, ledger->wanted, work, sizeof wanted->work, wanted);
    if (!wanted->hh.tbl) {
        free(wanted);
        return false;
    }
    wanted->task = ckit_keep(event->term);
    return true;
}

static void drop_news(struct ledger *ledger, struct wanted *wanted)
{
    if (wanted->prev)
        DL_DELETE(ledger->news, wanted);
    wanted->prev = wanted->next = NULL;
}

static void clear_reason(struct ledger *ledger, struct wanted *wanted)
{
    drop_news(ledger, wanted);
    free(wanted->reason);
    wanted->reason = NULL;
}

static bool set_reason(struct ledger *ledger, struct wanted *wanted, const ckit_event *event)
{
    clear_reason(ledger, wanted);
    wanted->reason = strdup(event->reason);
    wanted->reason_time = event->time;
    DL_APPEND(ledger->news, wanted);
    return wanted->reason != NULL;
}

static void strike_out(struct ledger *ledger, ckit *kit, struct wanted *wanted)
{
    clear_reason(ledger, wanted);
    HASH_DEL(ledger->wanted, wanted);
    ckit_release(kit, wanted->task);
    free(wanted);
}

bool ledger_record(struct ledger *ledger, ckit *kit, const ckit_event *event)
{
    if (event->kind == CKIT_EVENT_WANTED)
        return enter(ledger, event);

    struct wanted *wanted = find(ledger, event->work);

    if (!wanted || strcmp(wanted->owner, event->agent) != 0 || event->flags & CKIT_FLAG_RESERVE)
        return true;
    switch (event->kind) {
    case CKIT_EVENT_WAITING:
        return set_reason(ledger, wanted, event);
    case CKIT_EVENT_ISSUED:
        wanted->instructions++;
        clear_reason(ledger, wanted);
        return true;
    case CKIT_EVENT_REPORTED:
        wanted->instructions--;
        wanted->since = event->time;
        return true;
    case CKIT_EVENT_ENDED:
        if (event->flags & CKIT_FLAG_OWNED)
            strike_out(ledger, kit, wanted);
        return true;
    default:
        return true;
    }
}

const struct wanted *ledger_find(const struct ledger *ledger, ckit_id work)
{
    return find(ledger, work);
}

const struct wanted *ledger_next_waiting(const struct ledger *ledger, const struct wanted *previous)
{
    const struct wanted *wanted = previous ? previous->hh.next : ledger->wanted;

    while (wanted && wanted->instructions > 0)
        wanted = wanted->hh.next;
    return wanted;
}

const char *ledger_reason(const struct wanted *wanted)
{
    return wanted->reason ? wanted->reason : "it is still being placed";
}

const struct wanted *ledger_take_news(struct ledger *ledger, ckit_time time)
{
    struct wanted *oldest = ledger->news;

    if (!oldest || oldest->reason_time > time)
        return NULL;
    drop_news(ledger, oldest);
    return oldest;
}

void ledger_free(struct ledger *ledger)
{
    struct wanted *next = ledger->wanted;

    HASH_CLEAR(hh, ledger->wanted);
    while (next) {
        struct wanted *wanted = next;

        next = wanted->hh.next;
        free(wanted->reason);
        free(wanted);
    }
}
