#include "scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ckit_map *map_from(const char *text)
{
    ckit_map_error error = {0};
    ckit_map *map = ckit_map_parse(text, strlen(text), &error);

    cr_assert_not_null(map, "%u:%u: %s", error.line, error.column, error.message);
    return map;
}

static ckit_map *chain_map(int count, double step_m, bool is_closed)
{
    char text[8192];
    double turn = 2 * acos(-1) / count;
    double radius_m = step_m / 2 / sin(turn / 2);
    int used = snprintf(text, sizeof text, "%d 0 0 1 0 0\n", count);

    for (int i = 0; i < count; i++) {
        used += snprintf(text + used, sizeof text - used, "%d %.9f %.9f 1 %d E %g\n", i,
                         is_closed ? radius_m * cos(i * turn) : i * step_m,
                         is_closed ? radius_m * sin(i * turn) : 0,
                         i + 1 < count ? i + 1 : (is_closed ? 0 : i), step_m);
        cr_assert_lt((size_t)used, sizeof text);
    }
    return map_from(text);
}

ckit_map *ring_map(int count, double step_m)
{
    return chain_map(count, step_m, true);
}

ckit_map *line_map(int count, double step_m)
{
    return chain_map(count, step_m, false);
}

ckit_map *open_grid(int side)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);

    fprintf(stream, "type octile\nheight %d\nwidth %d\nmap\n", side, side);
    for (int i = 0; i < side * (side + 1); i++)
        fputc(i % (side + 1) == side ? '\n' : '.', stream);
    fclose(stream);

    ckit_map *map = map_from(text);

    free(text);
    return map;
}

static void record(void *context, const ckit_world_event *event)
{
    struct scene *scene = context;
    size_t count = scene->event_count++;

    if ((count & (count - 1)) == 0) {
        ckit_world_event *events = realloc(scene->events, (2 * count + 1) * sizeof *event);

        if (!events)
            abort();
        scene->events = events;
    }
    scene->events[count] = *event;
}

void scene_open(struct scene *scene, ckit_map *map, ckit_world_options options)
{
    options.observe = record;
    options.context = scene;
    *scene = (struct scene){.map = map, .world = ckit_world_create(map, &options)};
    cr_assert_not_null(scene->world);
}

void scene_close(struct scene *scene)
{
    ckit_world_free(scene->world);
    ckit_map_free(scene->map);
    free(scene->events);
}

ckit_mover *scene_add(struct scene *scene, ckit_mover_options options)
{
    cr_assert_lt(scene->mover_count, SCENE_MAX_MOVERS);

    scene->starts[scene->mover_count] = options.at;

    ckit_mover **entry = &scene->movers[scene->mover_count++];

    options.context = entry;
    *entry = ckit_world_add_mover(scene->world, &options);
    cr_assert_not_null(*entry);
    return *entry;
}

size_t scene_count(const struct scene *scene, ckit_world_event_kind kind)
{
    size_t count = 0;

    for (size_t i = 0; i < scene->event_count; i++)
        count += scene->events[i].kind == kind;
    return count;
}

const ckit_world_event *scene_first(const struct scene *scene, ckit_world_event_kind kind)
{
    const ckit_world_event *event = scene->events;

    cr_assert_gt(scene_count(scene, kind), 0, "no event of kind %d", kind);
    while (event->kind != kind)
        event++;
    return event;
}

const ckit_world_event *scene_last(const struct scene *scene, ckit_world_event_kind kind)
{
    const ckit_world_event *event = scene->events + scene->event_count - 1;

    cr_assert_gt(scene_count(scene, kind), 0, "no event of kind %d", kind);
    while (event->kind != kind)
        event--;
    return event;
}

static bool learn(const struct scene *scene, const ckit_world_event *event, ckit_pursuit *belief)
{
    ckit_vertex *place = &belief->seen_at;

    if (event->kind == CKIT_WORLD_VISITED) {
        size_t index = (size_t)((ckit_mover *const *)event->mover_context - scene->movers);

        if (index >= CKIT_PURSUIT_LEADERS)
            return false;
        place = &belief->leaders[index];
    } else if (event->kind != CKIT_WORLD_SIGHTED) {
        return false;
    }

    bool is_news = *place != event->vertex;

    *place = event->vertex;
    return is_news;
}

bool scene_hunt(struct scene *scene, ckit_vertex seen_at, double until_s)
{
    ckit_pursuit belief = {.seen_at = seen_at, .portion.count = scene->mover_count};
    size_t learnt = 0;
    bool is_news = true;

    for (size_t i = 0; i < CKIT_PURSUIT_LEADERS; i++)
        belief.leaders[i] = i < scene->mover_count ? scene->starts[i] : CKIT_NO_VERTEX;
    while (!ckit_world_is_captured(scene->world, 0)) {
        for (size_t i = 0; is_news && i < scene->mover_count; i++) {
            belief.portion.index = i;
            ckit_mover_pursue(scene->movers[i], &belief);
        }
        if (ckit_world_next_s(scene->world) > until_s)
            return false;
        ckit_world_advance(scene->world, ckit_world_next_s(scene->world));
        for (is_news = false; learnt < scene->event_count; learnt++)
            is_news |= learn(scene, &scene->events[learnt], &belief);
    }
    return true;
}
