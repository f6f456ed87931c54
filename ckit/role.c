/* Roles: the second half of ckit/agent.h. */
#include "directory.h"
#include "request.h"
#include "require.h"

static int name_order(const void *name, const struct tree_node *node)
{
    return ckit_compare(name, OWNER(node, ckit_role, in_agent)->role.name);
}

ckit_role *kit_find_role(const ckit_agent *agent, const ckit_term *name)
{
    return agent ? TREE_FIND(&agent->roles, name, name_order, ckit_role, in_agent) : NULL;
}

ckit_role *kit_role_after(const ckit_agent *agent, const ckit_term *after)
{
    if (!agent)
        return NULL;

    struct tree_node *node =
        after ? tree_seek(&agent->roles, after, name_order) : tree_first(&agent->roles);
    if (node && after && name_order(after, node) == 0)
        node = tree_next(node);
    return OWNER(node, ckit_role, in_agent);
}

static const ckit_term *name_for(ckit *kit, const ckit_agent *agent, const char *text)
{
    const ckit_term *name =
        text ? require_name(kit, text, "a role's name") : agent->arbitrator.name;

    if (!name || !tree_find(&agent->roles, name, name_order))
        return name;
    FAIL(kit, CKIT_EXISTS, "%s has a role named %s already", brief(agent->arbitrator.name).text,
         brief(name).text);
    return NULL;
}

static ckit_role *create(ckit *kit, ckit_agent *agent, const ckit_role_options *options)
{
    if (options->table && options->table->size == 0) {
        FAIL(kit, CKIT_INVALID,
             "a role's table must have its `size` set to sizeof(ckit_role_table)");
        return NULL;
    }

    const ckit_term *name = require_here(agent) ? name_for(kit, agent, options->name) : NULL;
    const ckit_term *claims = NULL;
    if (!name || !optional_name(kit, options->claims, "`claims`", &claims))
        return NULL;

    ckit_role *role = NEW(kit_store(kit), ckit_role);
    role->kit = kit;
    role->table = options->table;
    role->context = options->context;
    role->claims = term_keep(claims);
    role_open(&role->role, &agent->arbitrator, name, options->slots ? options->slots : 1);
    tree_insert(&agent->roles, &role->in_agent, name, name_order);
    list_add(&kit->roles, &role->in_kit);
    return role;
}

ckit_role *ckit_role_create(ckit_agent *agent, const ckit_role_options *options)
{
    RETURN_GUARDED(ckit_agent_kit(agent), CHANGES_KIT, ckit_role *,
                   create(guarded, agent, options ? options : &(ckit_role_options){0}), NULL);
}

void kit_close_role(ckit_role *role)
{
    tree_remove(&ckit_role_agent(role)->roles, &role->in_agent);
    requests_abandon(role);
    role_close(&role->role);
}

static ckit_status close_guarded(ckit_role *role)
{
    RETURN_STATUS(role->kit, (kit_close_role(role), true));
}

void ckit_role_destroy(ckit_role *role)
{
    if (role)
        close_guarded(role);
}

void ckit_role_delay_start(ckit_role *role)
{
    role->delayed = true;
}

static bool mark_started(ckit_role *role)
{
    if (!role->role.started)
        role_started(&role->role);
    return true;
}

ckit_status ckit_role_started(ckit_role *role)
{
    RETURN_STATUS(role->kit, mark_started(role));
}

static bool set_slots(ckit_role *role, uint32_t slots)
{
    if (slots == 0)
        return FAIL(role->kit, CKIT_INVALID, "a role needs at least 1 slot");
    if (slots != role->role.slot_count)
        role_set_slots(&role->role, slots);
    return true;
}

ckit_status ckit_role_set_slots(ckit_role *role, uint32_t slots)
{
    RETURN_STATUS(role->kit, set_slots(role, slots));
}

const char *ckit_role_name(const ckit_role *role)
{
    return term_text(role->role.name);
}

ckit_agent *ckit_role_agent(const ckit_role *role)
{
    return OWNER(role->role.arbitrator, ckit_agent, arbitrator);
}

ckit *ckit_role_kit(const ckit_role *role)
{
    return role->kit;
}
