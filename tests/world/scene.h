/* Small maps, and a world that records what happens in it. */
#ifndef TESTS_WORLD_SCENE_H
#define TESTS_WORLD_SCENE_H

#include <ckit/private/movers.h>
#include <criterion/criterion.h>

#define assert_near(actual, expected)                                                         \
    cr_assert_float_eq(actual, expected, 1e-3, "%s is %g, not %g", #actual, (double)(actual), \
                       (double)(expected))

enum { SCENE_MAX_MOVERS = 8 };

struct scene {
    ckit_map *map;
    ckit_world *world;
    ckit_mover *movers[SCENE_MAX_MOVERS]; /* a mover's context is the address of its entry */
    ckit_vertex starts[SCENE_MAX_MOVERS];
    size_t mover_count;
    ckit_world_event *events;
    size_t event_count;
};

ckit_map *map_from(const char *text);

/* `count` vertices in a circle, or in a row, with `step_m` from each to the next. */
ckit_map *ring_map(int count, double step_m);
ckit_map *line_map(int count, double step_m);

/* A square grid with no obstacles. */
ckit_map *open_grid(int side);

/* The scene takes the map. */
void scene_open(struct scene *scene, ckit_map *map, ckit_world_options options);
void scene_close(struct scene *scene);
ckit_mover *scene_add(struct scene *scene, ckit_mover_options options);

/* How many events of a kind there were, and the first or last, which must exist. */
size_t scene_count(const struct scene *scene, ckit_world_event_kind kind);
const ckit_world_event *scene_first(const struct scene *scene, ckit_world_event_kind kind);
const ckit_world_event *scene_last(const struct scene *scene, ckit_world_event_kind kind);

/* Every mover pursues target 0 as one team that shares at once what it sees and where it is. The
 * target was last seen at `seen_at`. Returns whether it was captured by `until_s`. */
bool scene_hunt(struct scene *scene, ckit_vertex seen_at, double until_s);

#endif
