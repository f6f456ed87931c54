/* The life of a role. */
#include "step/role.h"

#include "execution/slots.h"
#include "knowledge/facts.h"
#include "knowledge/hook.h"
#include "knowledge/query.h"
#include "step/notice.h"

void role_open(struct role *role, struct arbitrator *arbitrator, const ckit_term *name,
               uint32_t slot_count)
{
    role->arbitrator = arbitrator;
    role->name = term_keep(name);
    role->source = next_serial(arbitrator->context);
    role->slot_count = slot_count;
    arbitrator->unstarted_roles++;
    notice_post(arbitrator->context, NOTICE_START, 0)->role = role;
    EMIT(arbitrator, CKIT_EVENT_ROLE, .role = term_text(name), .number = slot_count);
}

void role_started(struct role *role)
{
    struct arbitrator *arbitrator = role->arbitrator;

    role->started = true;
    if (--arbitrator->unstarted_roles > 0)
        return;
    hooks_review(arbitrator);
    queries_review(arbitrator);
    arbitrator_unsettle(arbitrator);
}

void role_set_slots(struct role *role, uint32_t slot_count)
{
    role->slot_count = slot_count;
    if (role->slots)
        slots_unsettle(role->slots);
    EMIT(role->arbitrator, CKIT_EVENT_ROLE, .role = term_text(role->name), .number = slot_count);
}

void role_close(struct role *role)
{
    struct arbitrator *arbitrator = role->arbitrator;

    facts_withdraw(role);
    if (role->slots)
        slots_close(role->slots);
    if (!role->started)
        role_started(role);
    EMIT(arbitrator, CKIT_EVENT_ROLE_GONE, .role = term_text(role->name));
    hooks_settle(arbitrator);
    term_assign(store_of(arbitrator), &role->name, NULL);
    role->arbitrator = NULL;
    notice_post(arbitrator->context, NOTICE_ROLE_GONE, 0)->role = role;
}
