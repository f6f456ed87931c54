/* The map and movement for the trace, and captures and idleness for the summary. */
#include "notes.h"

#include "plumbing/builder.h"

#include <math.h>
#include <stdlib.h>

/* A list longer than this is left out of a note, so that a huge map costs a run next to nothing. */
enum { LONGEST_LIST = 50000 };

/* To the millimetre or the millisecond, and never minus zero. */
static const ckit_term *rounded(ckit *kit, double value)
{
    return ckit_float(kit, round(value * 1000) / 1000 + 0.0);
}

static const ckit_term *field(ckit *kit, const char *name, const ckit_term *value)
{
    return ckit_compound(kit, name, 1, &value);
}

static const ckit_term *point(ckit *kit, ckit_point at)
{
    return LIST(kit, rounded(kit, at.x_m), rounded(kit, at.y_m));
}

static const ckit_term *target_name(const ckit_fleet *fleet, size_t target)
{
    return ckit_string(fleet->kit, fleet->targets.items[target]);
}

/* How many vertices from `first` on lie a metre apart from left to right, as a grid's do. */
static size_t run_length(const ckit_map *map, size_t first)
{
    ckit_point start = ckit_map_position(map, first);
    size_t length = 1;

    for (; first + length < ckit_map_vertex_count(map); length++) {
        ckit_point next = ckit_map_position(map, first + length);

        if (next.y_m != start.y_m || next.x_m != start.x_m + (double)length)
            break;
    }
    return length;
}

/* `[x, y, length]` for each run of vertices. NULL if there are too many. */
static const ckit_term *list_runs(const ckit_fleet *fleet, const ckit_term **room)
{
    ckit *kit = fleet->kit;
    size_t count = 0;

    for (size_t first = 0, length; first < ckit_map_vertex_count(fleet->map); first += length) {
        ckit_point at = ckit_map_position(fleet->map, first);

        if (count == LONGEST_LIST)
            return NULL;
        length = run_length(fleet->map, first);
        room[count++] =
            LIST(kit, rounded(kit, at.x_m), rounded(kit, at.y_m), ckit_int(kit, (int64_t)length));
    }
    return ckit_list(kit, count, room);
}

/* `[from, to]` for each way, once. NULL if there are too many. */
static const ckit_term *list_ways(const ckit_fleet *fleet, const ckit_term **room)
{
    ckit *kit = fleet->kit;
    size_t count = 0;
    double length_m;

    for (ckit_vertex from = 0, to; from < ckit_map_vertex_count(fleet->map); from++) {
        for (size_t i = 0; (to = ckit_map_neighbour(fleet->map, from, i, &length_m)) < from; i++) {
            if (count == LONGEST_LIST)
                return NULL;
            room[count++] = LIST(kit, ckit_int(kit, to), ckit_int(kit, from));
        }
    }
    return ckit_list(kit, count, room);
}

static void note_layout(const ckit_fleet *fleet, const ckit_term **room)
{
    ckit *kit = fleet->kit;
    size_t vertices = ckit_map_vertex_count(fleet->map), count = 0;
    const ckit_term *runs = list_runs(fleet, room);
    /* Where most vertices are in runs the map is a grid, whose ways go without saying. */
    const ckit_term *ways = runs && 2 * ckit_arity(runs) > vertices ? list_ways(fleet, room) : NULL;
    const ckit_term *fields[3];

    fields[count++] = field(kit, "vertices", ckit_int(kit, (int64_t)vertices));
    if (runs)
        fields[count++] = field(kit, "runs", runs);
    if (ways)
        fields[count++] = field(kit, "ways", ways);
    ckit_note(kit, NULL, "map", ckit_list(kit, count, fields));
}

static void note_area(ckit *kit, const char *name, const ckit_area_options *area,
                      const ckit_term **room)
{
    if (area->vertex_count > LONGEST_LIST)
        return;
    for (size_t i = 0; i < area->vertex_count; i++)
        room[i] = ckit_int(kit, area->vertices[i]);

    const ckit_term *fields[] = {field(kit, "name", ckit_string(kit, name)),
                                 field(kit, "vertices", ckit_list(kit, area->vertex_count, room))};

    ckit_note(kit, NULL, "area", ckit_list(kit, 2, fields));
}

bool note_map(const ckit_fleet *fleet, const ckit_fleet_options *options)
{
    const ckit_term **room = malloc(LONGEST_LIST * sizeof *room);

    if (!room)
        return false;
    note_layout(fleet, room);
    for (size_t i = 0; i < options->area_count; i++)
        note_area(fleet->kit, options->area_names[i], &options->areas[i], room);
    free(room);
    return true;
}

static void note_move(const ckit_fleet *fleet, const ckit_agent *agent,
                      const ckit_world_event *event)
{
    const ckit_motion *motion = &event->motion;
    ckit *kit = fleet->kit;
    const ckit_term *fields[5];
    size_t count = 0;

    if (!agent)
        fields[count++] = field(kit, "target", target_name(fleet, event->target));
    fields[count++] = field(kit, "position", point(kit, motion->from));
    if (event->vertex != CKIT_NO_VERTEX)
        fields[count++] = field(kit, "vertex", ckit_int(kit, event->vertex));
    if (isfinite(motion->end_s)) {
        fields[count++] = field(kit, "to", point(kit, motion->to));
        fields[count++] = field(kit, "takes", rounded(kit, motion->end_s - motion->start_s));
    }
    ckit_note(kit, agent, "move", ckit_list(kit, count, fields));
}

void note_world_event(ckit_fleet *fleet, const ckit_agent *agent, const ckit_world_event *event)
{
    if (event->kind == CKIT_WORLD_MOVED || event->kind == CKIT_WORLD_APPEARED)
        note_move(fleet, agent, event);
    if (event->kind == CKIT_WORLD_APPEARED) {
        ckit_note(fleet->kit, agent, "appeared", target_name(fleet, event->target));
    } else if (event->kind == CKIT_WORLD_CAPTURED) {
        ckit_note(fleet->kit, agent, "captured", target_name(fleet, event->target));
    } else if (event->kind == CKIT_WORLD_SIGHTED && !fleet->is_spotted[event->target]) {
        fleet->is_spotted[event->target] = true;
        ckit_note(fleet->kit, agent, "spotted", target_name(fleet, event->target));
    }
}

static const ckit_term *list_captures(const ckit_fleet *fleet, const ckit_term **room)
{
    size_t count = 0;

    for (size_t i = 0; i < fleet->targets.count; i++)
        if (ckit_world_is_captured(fleet->world, i))
            room[count++] = target_name(fleet, i);
    return ckit_list(fleet->kit, count, room);
}

static const ckit_term *list_idleness(const ckit_fleet *fleet, const ckit_term **room)
{
    ckit *kit = fleet->kit;

    for (size_t i = 0; i < fleet->areas.count; i++) {
        ckit_idleness idleness = ckit_world_idleness(fleet->world, i);
        const ckit_term *figures[] = {field(kit, "mean", rounded(kit, idleness.mean_s)),
                                      field(kit, "worst", rounded(kit, idleness.worst_s))};

        room[i] = field(kit, fleet->areas.items[i], ckit_list(kit, 2, figures));
    }
    return ckit_list(kit, fleet->areas.count, room);
}

const ckit_term *note_world_summary(ckit_fleet *fleet)
{
    ckit *kit = fleet->kit;
    const ckit_term **room = calloc(fleet->areas.count + fleet->targets.count, sizeof *room);
    const ckit_term *fields[3];

    if (!room)
        return NULL;
    fleet_catch_up(fleet);
    fields[0] = field(kit, "vertices", ckit_int(kit, (int64_t)ckit_map_vertex_count(fleet->map)));
    fields[1] = field(kit, "captured", list_captures(fleet, room));
    fields[2] = field(kit, "idleness", list_idleness(fleet, room));
    free(room);
    return ckit_list(kit, 3, fields);
}
