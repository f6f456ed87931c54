/* Any bytes, as a map. A refusal says where and why. On a map that is read, every way leads back,
 * and movers can travel, patrol and pursue. */
#include <ckit/private/movers.h>
#include <math.h>
#include <stdlib.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static bool leads_to(const ckit_map *map, ckit_vertex from, ckit_vertex to)
{
    double length_m;
    ckit_vertex next;

    for (size_t i = 0; (next = ckit_map_neighbour(map, from, i, &length_m)) != CKIT_NO_VERTEX; i++)
        if (next == to)
            return true;
    return false;
}

static void survey(const ckit_map *map, ckit_vertex from)
{
    ckit_point place = ckit_map_position(map, from);
    double length_m;
    ckit_vertex to;

    require(isfinite(place.x_m) && isfinite(place.y_m));
    for (size_t i = 0; (to = ckit_map_neighbour(map, from, i, &length_m)) != CKIT_NO_VERTEX; i++)
        require(to < ckit_map_vertex_count(map) && isfinite(length_m) && length_m > 0 &&
                leads_to(map, to, from));
}

static void travel(const ckit_map *map, ckit_vertex last)
{
    ckit_target_options target = {.at = last, .speed_m_s = 1};
    ckit_world *world =
        ckit_world_create(map, &(ckit_world_options){.targets = &target, .target_count = 1});
    ckit_mover_options body = {.speed_m_s = 2, .sight_m = 5};

    ckit_mover_goto(ckit_world_add_mover(world, &body), last);
    ckit_mover_patrol(ckit_world_add_mover(world, &body), CKIT_AREA_ALL, (ckit_portion){1, 2});
    ckit_mover_pursue(ckit_world_add_mover(world, &body), &(ckit_pursuit){.seen_at = last});
    for (int step = 0; step < 50 && isfinite(ckit_world_next_s(world)); step++)
        ckit_world_advance(world, ckit_world_next_s(world));
    require(isfinite(ckit_world_idleness(world, CKIT_AREA_ALL).mean_s));
    ckit_world_free(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ckit_map_error error;
    ckit_map *map = ckit_map_parse(size ? (const char *)data : "", size, &error);

    if (!map) {
        require(error.message[0] != '\0' && error.system_error == 0);
        for (const char *at = error.message; *at; at++)
            require(*at >= ' ' && *at <= '~');
        return 0;
    }

    ckit_vertex count = (ckit_vertex)ckit_map_vertex_count(map);

    for (ckit_vertex vertex = 0; vertex < count; vertex++)
        survey(map, vertex);
    travel(map, count - 1);
    ckit_map_free(map);
    return 0;
}
