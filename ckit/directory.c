/* A name points to the agent that bears it, so finding one takes no search. */
#include "directory.h"

ckit_agent *directory_find(const ckit_term *name)
{
    return name->kind == CKIT_STRING ? *term_bearer(name) : NULL;
}

ckit_agent *directory_find_here(const ckit_term *name)
{
    ckit_agent *agent = directory_find(name);

    return agent && agent_is_here(agent) ? agent : NULL;
}

ckit_agent *directory_find_on(const ckit_term *name, const ckit_term *host)
{
    ckit_agent *agent = directory_find_here(name);

    return agent && agent->arbitrator.host == host ? agent : NULL;
}

/* The struct is used again, so a handle to an agent elsewhere stays good when it comes here. */
static ckit_agent *blank_entry(ckit *kit, const ckit_term *name)
{
    struct store *store = kit_store(kit);
    ckit_agent *agent = directory_find(name);

    if (agent) {
        term_borrow(store, agent->arbitrator.name);
        term_borrow(store, agent->arbitrator.host);
        term_release(store, agent->arbitrator.name);
        term_release(store, agent->arbitrator.host);
        return agent;
    }
    agent = NEW(store, ckit_agent);
    agent->arbitrator.name = name;
    *term_bearer(name) = agent;
    list_add(&kit->agents, &agent->node);
    return agent;
}

ckit_agent *directory_add_here(ckit *kit, const ckit_term *name, const ckit_term *host)
{
    ckit_agent *agent = blank_entry(kit, name);

    agent->presence = AGENT_HERE;
    arbitrator_init(&agent->arbitrator, &kit->context, name, host);
    return agent;
}

ckit_agent *directory_add_elsewhere(ckit *kit, const ckit_term *name, const ckit_term *host)
{
    ckit_agent *agent = blank_entry(kit, name);

    agent->presence = AGENT_ELSEWHERE;
    agent->arbitrator.context = &kit->context;
    agent->arbitrator.name = term_keep(name);
    agent->arbitrator.host = term_keep(host);
    return agent;
}

void directory_remove(ckit *kit, ckit_agent *agent)
{
    *term_bearer(agent->arbitrator.name) = NULL;
    list_remove(&kit->agents, &agent->node);
    if (agent_is_here(agent))
        return;
    term_release(kit_store(kit), agent->arbitrator.name);
    term_release(kit_store(kit), agent->arbitrator.host);
    DELETE(kit_store(kit), agent);
}

bool directory_note_visitor(ckit *kit, const ckit_term *name, const ckit_term *host)
{
    const ckit_agent *known = directory_find(name);

    if (known && (known->presence != AGENT_VISITING || known->arbitrator.host == host))
        return false;
    directory_add_elsewhere(kit, name, host)->presence = AGENT_VISITING;
    return true;
}

void directory_forget_visitor(ckit *kit, const ckit_term *name, const ckit_term *host)
{
    ckit_agent *agent = directory_find(name);

    if (agent && agent->presence == AGENT_VISITING && agent->arbitrator.host == host)
        directory_remove(kit, agent);
}

bool require_here(const ckit_agent *agent)
{
    return agent_is_here(agent) ||
           FAIL(agent->arbitrator.context->kit, CKIT_UNREACHABLE,
                "%s is on the host %s, which is not running here",
                brief(agent->arbitrator.name).text, brief(agent->arbitrator.host).text);
}
