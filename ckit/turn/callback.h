/* The callbacks of a turn: to roles, to the makers of requests, and to those whom letters are for.
 */
#ifndef CKIT_TURN_CALLBACK_H
#define CKIT_TURN_CALLBACK_H

#include "request.h"
#include "step/notice.h"

static inline void regain_control(ckit *kit)
{
    kit->stepping = true;
    if (kit_store(kit)->exhausted)
        store_give_up(kit_store(kit));
}

/* Around a callback the API is open, so nothing looked up before it can be trusted after it. */
#define CALL_BACK(kit, call) \
    ((kit)->stepping = (kit)->term_failed = false, (call), regain_control(kit))

static inline bool is_paused(const ckit *kit, const ckit_term *host)
{
    return kit->hosts.paused > 0 && station_is(&kit->hosts, host, STATION_PAUSED);
}

void notify_role(ckit *kit, ckit_role *role, const struct notice *notice);
void notify_requester(ckit *kit, struct request *live, const struct notice *notice);
/* Takes the message. */
void deliver_letter(ckit *kit, struct message *message);

#endif
