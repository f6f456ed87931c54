/* Movement for the trace, and captures and idleness for the summary. */
#include "notes.h"

#include <math.h>
#include <stdlib.h>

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
    return ckit_list(kit, 2, (const ckit_term *[]){rounded(kit, at.x_m), rounded(kit, at.y_m)});
}

static const ckit_term *target_name(const ckit_fleet *fleet, size_t target)
{
    return ckit_string(fleet->kit, fleet->targets.items[target]);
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
