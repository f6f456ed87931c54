/* A running role, and the adapters that share it. The mission owns the ckit_role, and passes each
 * call on to the part that offered the task. A role with one part needs no records for that. */
#include "model.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct shared_role shared_role;

struct ckit_part {
    shared_role *shared;
    const ckit_role_table *table;
    void *context;
    struct array patterns; /* kept terms, where the role has several parts */
};

struct shared_role {
    ckit_mission *mission;
    mission_agent *agent;
    ckit_role *role;
    size_t part_count;
    ckit_part parts[];
};

static const ckit_role_table no_calls = {.size = sizeof no_calls};

/* ---- Which part holds which instruction ---- */

typedef struct route {
    ckit_id instruction;
    ckit_part *part;
} route;

static int by_instruction(const void *a, const void *b)
{
    return ORDER_OF(((const route *)a)->instruction, ((const route *)b)->instruction);
}

static route *find_route(const ckit_mission *mission, ckit_id instruction)
{
    route **found = tfind(&(route){.instruction = instruction}, &mission->routes, by_instruction);
    return found ? *found : NULL;
}

static void remove_route(ckit_mission *mission, route *removed)
{
    if (removed)
        tdelete(removed, &mission->routes, by_instruction);
    free(removed);
}

static bool add_route(ckit_mission *mission, ckit_id instruction, ckit_part *part)
{
    remove_route(mission, find_route(mission, instruction));
    route *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = (route){instruction, part};
    if (tsearch(added, &mission->routes, by_instruction))
        return true;
    free(added);
    return false;
}

/* A part finishes its work by calling the kit, so this is how the mission hears of it. */
static void action_ended(const ckit_event *event, void *context)
{
    remove_route(context, find_route(context, event->id));
}

static ckit_status begin_routing(ckit_mission *mission)
{
    if (mission->routing)
        return CKIT_OK;
    mission->routing = true;
    return ckit_observe(mission->kit, CKIT_EVENT_BIT(CKIT_EVENT_ACTION_ENDED), action_ended,
                        mission);
}

void mission_free_routes(ckit_mission *mission)
{
    while (mission->routes)
        remove_route(mission, *(route **)mission->routes);
}

static ckit_part *holder_of(shared_role *shared, ckit_id instruction)
{
    if (shared->part_count == 1)
        return shared->parts;
    const route *found = find_route(shared->mission, instruction);
    return found ? found->part : NULL;
}

static bool offers(const ckit_part *part, const ckit_term *task)
{
    const ckit_term **patterns = part->patterns.items;
    for (size_t i = 0; i < part->patterns.count; i++)
        if (strcmp(ckit_name(patterns[i]), ckit_name(task)) == 0 &&
            (ckit_arity(patterns[i]) == 0 ||
             ckit_match(part->shared->mission->kit, patterns[i], task)))
            return true;
    return false;
}

static ckit_part *offerer_of(shared_role *shared, const ckit_term *task)
{
    for (size_t i = 0; i < shared->part_count; i++)
        if (shared->part_count == 1 || offers(&shared->parts[i], task))
            return &shared->parts[i];
    return NULL;
}

/* ---- The kit's calls ---- */

static void on_start(ckit_role *role, void *context)
{
    shared_role *shared = context;
    for (ckit_part *part = shared->parts; part < shared->parts + shared->part_count; part++)
        if (part->table->start)
            part->table->start(role, part->context);
}

static void on_instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    shared_role *shared = context;
    ckit_part *part = offerer_of(shared, instruction->task);
    if (!part || !part->table->instruct)
        ckit_finish(role, instruction->id, CKIT_REFUSED, NULL, "no part of the role offers it");
    else if (shared->part_count > 1 && !add_route(shared->mission, instruction->id, part))
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, "out of memory");
    else
        part->table->instruct(role, instruction, part->context);
}

static void on_cancel(ckit_role *role, ckit_id instruction, void *context)
{
    const ckit_part *part = holder_of(context, instruction);
    if (part && part->table->cancel)
        part->table->cancel(role, instruction, part->context);
    else
        ckit_finish(role, instruction, CKIT_CANCELLED, NULL, NULL);
}

static void on_kill(ckit_role *role, ckit_id instruction, void *context)
{
    const ckit_part *part = holder_of(context, instruction);
    if (part && part->table->kill)
        part->table->kill(role, instruction, part->context);
}

static void on_share(ckit_role *role, ckit_id instruction, ckit_share share, void *context)
{
    const ckit_part *part = holder_of(context, instruction);
    if (part && part->table->share)
        part->table->share(role, instruction, share, part->context);
}

static void on_price(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    const ckit_part *part = offerer_of(context, instruction->task);
    if (part && part->table->price)
        part->table->price(role, instruction, part->context);
    else
        ckit_quote(role, instruction->id, NAN);
}

static bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    shared_role *shared = context;
    bool taken = false;
    for (ckit_part *part = shared->parts; part < shared->parts + shared->part_count; part++)
        taken |= part->table->message && part->table->message(role, from, content, part->context);
    return taken;
}

static void on_undelivered(ckit_role *role, const char *to, const ckit_term *content,
                           const char *reason, void *context)
{
    shared_role *shared = context;
    for (ckit_part *part = shared->parts; part < shared->parts + shared->part_count; part++)
        if (part->table->undelivered)
            part->table->undelivered(role, to, content, reason, part->context);
}

static void on_destroy(void *context)
{
    shared_role *shared = context;
    if (shared->agent->role == shared->role)
        shared->agent->role = NULL;
    for (size_t i = shared->part_count; i-- > 0;) {
        ckit_part *part = &shared->parts[i];
        if (part->table->destroy)
            part->table->destroy(part->context);
        for (size_t p = 0; p < part->patterns.count; p++)
            ckit_release(shared->mission->kit, ((const ckit_term **)part->patterns.items)[p]);
        free(part->patterns.items);
    }
}

static const ckit_role_table shared_calls = {
    .size = sizeof shared_calls,
    .start = on_start,
    .instruct = on_instruct,
    .cancel = on_cancel,
    .kill = on_kill,
    .share = on_share,
    .price = on_price,
    .destroy = on_destroy,
    .message = on_message,
    .undelivered = on_undelivered,
};

/* ---- The adapters' calls ---- */

void ckit_part_plug(ckit_part *part, const ckit_role_table *table, void *context)
{
    part->table = table ? table : &no_calls;
    part->context = context;
}

ckit_status ckit_part_offer(ckit_part *part, const ckit_term *pattern,
                            const ckit_offer_options *options)
{
    shared_role *shared = part->shared;
    ckit_status status = ckit_offer(shared->role, pattern, options);
    if (status != CKIT_OK || shared->part_count == 1)
        return status;
    const ckit_term **patterns = part->patterns.items;
    for (size_t i = 0; i < part->patterns.count; i++)
        if (ckit_compare(patterns[i], pattern) == 0)
            return CKIT_OK;
    const ckit_term **kept = mission_add(shared->mission, &part->patterns, sizeof *kept);
    if (!kept)
        return CKIT_NO_MEMORY;
    *kept = ckit_keep(pattern);
    return CKIT_OK;
}

ckit_role *ckit_part_role(const ckit_part *part)
{
    return part->shared->role;
}

const ckit_term *ckit_part_bind(const ckit_part *part, const ckit_term *term)
{
    if (!term || ckit_is_ground(term))
        return term;
    ckit *kit = part->shared->mission->kit;
    return ckit_substitute(kit, term, mission_self(kit, part->shared->agent->name));
}

ckit_status ckit_part_update(const ckit_part *part, const ckit_config *map,
                             const ckit_term *bindings)
{
    return mission_update(part->shared->mission, part->shared->role, ckit_config_get(map, "forget"),
                          ckit_config_get(map, "tell"), ckit_config_get(map, "add"), bindings);
}

/* ---- Starting ---- */

static shared_role *create_role(ckit_mission *mission, mission_agent *agent,
                                const mission_role *role)
{
    size_t count = 0;
    for (const mission_plug *plug = role->plugs; plug; plug = plug->next)
        count++;
    shared_role *shared =
        ckit_mission_allocate(mission, 1, sizeof *shared + count * sizeof(ckit_part));
    if (!shared)
        return NULL;
    *shared = (shared_role){.mission = mission, .agent = agent, .part_count = count};
    for (size_t i = 0; i < count; i++)
        shared->parts[i] = (ckit_part){.shared = shared, .table = &no_calls};
    ckit_role_options options = {
        .name = role->name, .table = &shared_calls, .context = shared, .slots = role->slots};
    shared->role = ckit_role_create(agent->handle, &options);
    if (!shared->role)
        mission_blame(mission, agent->definition->key, ckit_last_error(mission->kit)->status);
    return shared->role ? shared : NULL;
}

ckit_status mission_start_role(ckit_mission *mission, mission_agent *agent,
                               const mission_role *role)
{
    shared_role *shared = create_role(mission, agent, role);
    if (!shared)
        return mission->out_of_memory ? CKIT_NO_MEMORY : CKIT_INVALID;
    if (!role->name)
        agent->role = shared->role;
    ckit_status status = shared->part_count > 1 ? begin_routing(mission) : CKIT_OK;
    if (status == CKIT_OK)
        status = mission_update(mission, shared->role, NULL, role->facts, NULL, NULL);
    mission_blame(mission, role->facts, status);
    ckit_part *part = shared->parts;
    for (const mission_plug *plug = role->plugs; status == CKIT_OK && plug; plug = plug->next)
        status = mission_create_plug(mission, plug, part++);
    for (size_t i = 0; status == CKIT_OK && i < role->goal_count; i++) {
        status = mission_start_goal(mission, shared->role, &role->goals[i]);
        mission_blame(mission, role->goals[i].task, status);
    }
    return status;
}
