/* Turns a notice into a call of a role's table. */
#include "execution/slots.h"
#include "turn/callback.h"

static ckit_instruction instruction_of(const struct notice *notice)
{
    const struct charge *charge = &notice->charge;

    return (ckit_instruction){.id = notice->id,
                              .work = charge->work,
                              .task = charge->task,
                              .priority = charge->priority,
                              .share = charge->share,
                              .origin = term_text(charge->origin)};
}

static bool is_open(const ckit_role *role)
{
    return role->role.arbitrator != NULL;
}

static void start(ckit *kit, ckit_role *role)
{
    if (ROLE_FUNCTION(role, start))
        CALL_BACK(kit, role->table->start(role, role->context));
    if (is_open(role) && !role->delayed && !role->role.started)
        role_started(&role->role);
}

static void stop(ckit *kit, ckit_role *role, ckit_id id)
{
    if (ROLE_FUNCTION(role, cancel))
        CALL_BACK(kit, role->table->cancel(role, id, role->context));
    else
        slots_finish(role->role.slots, id, (struct ending){.outcome = CKIT_CANCELLED});
}

static void force(ckit *kit, ckit_role *role, ckit_id id)
{
    if (ROLE_FUNCTION(role, kill))
        CALL_BACK(kit, role->table->kill(role, id, role->context));
    slots_give_up(role->role.slots, id);
}

static void tell_of_work(ckit *kit, ckit_role *role, const struct notice *notice)
{
    ckit_instruction instruction = instruction_of(notice);

    if (notice->kind == NOTICE_PRICE)
        CALL_BACK(kit, role->table->price(role, &instruction, role->context));
    else if (!slots_is_doing(role->role.slots, notice->id))
        return; /* it has finished since */
    else if (notice->kind == NOTICE_INSTRUCT)
        CALL_BACK(kit, role->table->instruct(role, &instruction, role->context));
    else if (notice->kind == NOTICE_CANCEL)
        stop(kit, role, notice->id);
    else if (notice->kind == NOTICE_KILL)
        force(kit, role, notice->id);
    else if (ROLE_FUNCTION(role, share))
        CALL_BACK(kit, role->table->share(role, notice->id, instruction.share, role->context));
}

static void free_role(ckit *kit, ckit_role *role)
{
    LIST_EACH (held, &kit->hosts.notices, struct notice, node)
        if (held->role == &role->role) {
            list_remove(&kit->hosts.notices, &held->node);
            notice_destroy(kit_store(kit), held);
        }
    list_remove(&kit->roles, &role->in_kit);
    if (ROLE_FUNCTION(role, destroy))
        CALL_BACK(kit, role->table->destroy(role->context));
    term_release(kit_store(kit), role->claims);
    DELETE(kit_store(kit), role);
}

void notify_role(ckit *kit, ckit_role *role, const struct notice *notice)
{
    if (notice->kind == NOTICE_ROLE_GONE)
        free_role(kit, role);
    else if (is_open(role) && notice->kind == NOTICE_START)
        start(kit, role);
    else if (is_open(role))
        tell_of_work(kit, role, notice);
}
