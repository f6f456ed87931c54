/* The vehicle as a role: it turns each instruction into an order for its mover. */
#include "vehicle.h"

#include "notes.h"
#include "plumbing/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_SPEED_M_S 1.0
#define DEFAULT_SIGHT_M 5.0

static const struct {
    const char *name, *pattern, *if_unknown;
} tasks[TASK_KIND_COUNT] = {
    [TASK_GOTO] = {"goto", "goto(_)", "the map has no such vertex"},
    [TASK_PATROL] = {"patrol", "patrol(_)", "the world has no such area"},
    [TASK_PURSUE] = {"pursue", "pursue(_)", "the world has no such target"},
};

const ckit_offer_options vehicle_offer_options = {.pricing = CKIT_PRICE_ASK};

const ckit_term *vehicle_offer_pattern(ckit *kit, enum task_kind kind)
{
    return ckit_parse(kit, tasks[kind].pattern);
}

enum task_kind vehicle_task_kind(const ckit_term *task)
{
    if (ckit_kind_of(task) == CKIT_COMPOUND && ckit_arity(task) == 1)
        for (enum task_kind kind = 0; kind < TASK_KIND_COUNT; kind++)
            if (strcmp(ckit_name(task), tasks[kind].name) == 0)
                return kind;
    return TASK_KIND_COUNT;
}

struct task vehicle_read_task(const ckit_fleet *fleet, const ckit_term *term)
{
    enum task_kind kind = vehicle_task_kind(term);

    if (kind == TASK_GOTO) {
        ckit_vertex vertex = fleet_vertex(fleet->map, ckit_arg(term, 0));

        return (struct task){kind, vertex == CKIT_NO_VERTEX ? NO_OBJECT : vertex};
    }

    const struct name_list *names = kind == TASK_PATROL ? &fleet->areas : &fleet->targets;
    size_t index = name_list_index(names, fleet_spelling(fleet->kit, ckit_arg(term, 0)));

    return (struct task){kind, index < names->count ? index : NO_OBJECT};
}

const char *vehicle_via(const struct vehicle *vehicle, const char *origin)
{
    return strcmp(origin, ckit_agent_name(ckit_role_agent(vehicle->role))) == 0 ? NULL : origin;
}

const ckit_term *vehicle_target_key(const struct vehicle *vehicle, const char *name, size_t target)
{
    const ckit_fleet *fleet = vehicle->fleet;
    const ckit_term *argument = ckit_string(fleet->kit, fleet->targets.items[target]);

    return ckit_compound(fleet->kit, name, 1, &argument);
}

void vehicle_unwatch(const struct vehicle *vehicle, ckit_id *watch)
{
    if (*watch)
        ckit_cancel(vehicle->fleet->kit, *watch);
    *watch = 0;
}

void vehicle_finish(struct vehicle *vehicle, ckit_outcome outcome, const char *reason)
{
    if (vehicle->task.kind == TASK_PURSUE)
        pursuer_end(vehicle);
    ckit_finish(vehicle->role, vehicle->instruction, outcome, NULL, reason);
    vehicle->instruction = 0;
}

static void start(ckit_role *role, void *context)
{
    struct vehicle *vehicle = context;
    ckit_point here = ckit_map_position(vehicle->fleet->map, vehicle->at);

    note_world_event(vehicle->fleet, ckit_role_agent(role),
                     &(ckit_world_event){.kind = CKIT_WORLD_MOVED,
                                         .vertex = vehicle->at,
                                         .motion = {here, here, 0, INFINITY}});
    vehicle_tell_place(vehicle);
    fleet_set_timer(vehicle->fleet);
}

/* A vehicle that listens for captures listens to whoever it last worked for. */
static void take_origin(struct vehicle *vehicle, const char *origin)
{
    ckit *kit = vehicle->fleet->kit;

    if (vehicle->origin && strcmp(ckit_name(vehicle->origin), origin) == 0)
        return;
    ckit_release(kit, vehicle->origin);
    vehicle->origin = ckit_keep(ckit_string(kit, origin));
    vehicle_unwatch(vehicle, &vehicle->captures_watch);
}

static void begin(struct vehicle *vehicle, const ckit_instruction *instruction, struct task task)
{
    take_origin(vehicle, instruction->origin);
    if (!vehicle->origin)
        return; /* out of memory: the kit has stopped */
    vehicle->instruction = instruction->id;
    vehicle->priority = instruction->priority;
    vehicle->share = instruction->share;
    vehicle->task = task;
    if (vehicle->has_seen_any || (vehicle->fleet->is_part && vehicle->fleet->targets.count > 0))
        vehicle_listen_for_captures(vehicle);
    if (task.kind == TASK_GOTO)
        ckit_mover_goto(vehicle->mover, (ckit_vertex)task.object);
    else if (task.kind == TASK_PATROL)
        ckit_mover_patrol(vehicle->mover, task.object, vehicle_portion(vehicle));
    else
        pursuer_begin(vehicle);
    fleet_set_timer(vehicle->fleet);
}

/* A role with several slots can be given a second journey, but goes on only the more urgent. */
static void instruct(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    static const char busy[] = "a vehicle makes one journey at a time";
    struct vehicle *vehicle = context;
    struct task task = vehicle_read_task(vehicle->fleet, instruction->task);

    fleet_catch_up(vehicle->fleet);
    if (task.object == NO_OBJECT) {
        ckit_finish(role, instruction->id, CKIT_FAILED, NULL, tasks[task.kind].if_unknown);
    } else if (vehicle->instruction && vehicle->priority >= instruction->priority) {
        ckit_finish(role, instruction->id, CKIT_REFUSED, NULL, busy);
    } else {
        if (vehicle->instruction)
            vehicle_finish(vehicle, CKIT_REFUSED, busy);
        begin(vehicle, instruction, task);
    }
}

static void cancel(ckit_role *role, ckit_id instruction, void *context)
{
    struct vehicle *vehicle = context;

    (void)role;
    fleet_catch_up(vehicle->fleet);
    if (vehicle->instruction != instruction)
        return;
    vehicle_finish(vehicle, CKIT_CANCELLED, NULL);
    ckit_mover_stop(vehicle->mover);
    fleet_set_timer(vehicle->fleet);
}

static void take_share(ckit_role *role, ckit_id instruction, ckit_share share, void *context)
{
    struct vehicle *vehicle = context;

    (void)role;
    fleet_catch_up(vehicle->fleet);
    if (vehicle->instruction != instruction)
        return;
    vehicle->share = share;
    if (vehicle->task.kind == TASK_PATROL)
        ckit_mover_patrol(vehicle->mover, vehicle->task.object, vehicle_portion(vehicle));
    else if (vehicle->task.kind == TASK_PURSUE)
        pursuer_take_share(vehicle);
    fleet_set_timer(vehicle->fleet);
}

/* The fleet frees the vehicle itself, since the world goes on pointing at it. */
static void retire(void *context)
{
    struct vehicle *vehicle = context;

    ckit_release(vehicle->fleet->kit, vehicle->origin);
    vehicle_drop_prices(vehicle);
    ckit_mover_retire(vehicle->mover);
    vehicle->role = NULL;
}

const ckit_role_table vehicle_table = {.size = sizeof(ckit_role_table),
                                       .start = start,
                                       .instruct = instruct,
                                       .cancel = cancel,
                                       .share = take_share,
                                       .price = vehicle_price,
                                       .destroy = retire};

static bool check_options(const ckit_map *map, const ckit_mover_options *options, ckit_error *error)
{
    if (options->at >= ckit_map_vertex_count(map))
        return fail(error, CKIT_INVALID, OFF_THE_MAP, (long long)options->at,
                    ckit_map_vertex_count(map) - 1);
    if (!fleet_allows_speed(options->speed_m_s))
        return fail(error, CKIT_INVALID, SPEED_RANGE, CKIT_MIN_SPEED_M_S, CKIT_MAX_SPEED_M_S);
    return isfinite(options->sight_m) || fail(error, CKIT_INVALID, "sight must be finite");
}

struct vehicle *vehicle_create(ckit_fleet *fleet, const ckit_vehicle_options *options,
                               ckit_error *error)
{
    ckit_mover_options mover = {
        .at = options->at,
        .speed_m_s = options->speed_m_s != 0 ? options->speed_m_s : DEFAULT_SPEED_M_S,
        .sight_m = options->sight_m != 0 ? options->sight_m : DEFAULT_SIGHT_M,
        .flies = options->flies};

    if (!check_options(fleet->map, &mover, error))
        return NULL;

    struct vehicle *vehicle = mover.context = calloc(1, sizeof *vehicle);

    if (ckit_now(fleet->kit) > 0) /* nothing is played until the kit first runs */
        fleet_catch_up(fleet);
    if (vehicle)
        vehicle->mover = ckit_world_add_mover(fleet->world, &mover);
    if (!vehicle || !vehicle->mover) {
        free(vehicle);
        fail_for_memory(error);
        return NULL;
    }
    vehicle->fleet = fleet;
    vehicle->at = options->at;
    vehicle->next = fleet->vehicles;
    fleet->vehicles = vehicle;
    return vehicle;
}

static bool offer_all(ckit_role *role)
{
    for (enum task_kind kind = 0; kind < TASK_KIND_COUNT; kind++)
        if (ckit_offer(role, vehicle_offer_pattern(ckit_role_kit(role), kind),
                       &vehicle_offer_options) != CKIT_OK)
            return false;
    return true;
}

ckit_role *ckit_fleet_add_vehicle(ckit_fleet *fleet, ckit_agent *agent,
                                  const ckit_vehicle_options *options, ckit_error *error)
{
    static const ckit_vehicle_options defaults;
    struct vehicle *vehicle = vehicle_create(fleet, options ? options : &defaults, error);

    if (!vehicle)
        return NULL;
    vehicle->role = ckit_role_create(
        agent,
        &(ckit_role_options){.name = "vehicle", .table = &vehicle_table, .context = vehicle});
    if (vehicle->role && offer_all(vehicle->role))
        return vehicle->role;
    if (error)
        *error = *ckit_last_error(fleet->kit);
    if (vehicle->role)
        ckit_role_destroy(vehicle->role);
    else
        retire(vehicle);
    return NULL;
}
