/* A mover goes from vertex to vertex, and at each asks its order where to go next. */
#include "mover.h"

#include "target.h"

ckit_mover *mover_create(ckit_world *world, uint32_t turn, const ckit_mover_options *options)
{
    ckit_mover *mover = calloc(1, sizeof *mover + world->target_count * sizeof *mover->sighted);

    if (!mover)
        return NULL;
    mover->world = world;
    mover->turn = turn;
    mover->options = *options;
    mover->behind = mover->ahead = mover->last_visited = options->at;
    mover->motion = motion_still(world->map->positions[options->at], world->now_s);
    for (size_t i = 0; i < world->target_count; i++)
        mover->sighted[i] = CKIT_NO_VERTEX;
    idleness_enter(&world->visits[options->at], world->now_s);
    world_wake_by(world, turn, world->now_s);
    return mover;
}

void mover_destroy(ckit_mover *mover)
{
    free(mover->route.vertices);
    free(mover);
}

void mover_report(const ckit_mover *mover, ckit_world_event event)
{
    event.mover_context = mover->options.context;
    world_report(mover->world, event);
}

ckit_point mover_position(const ckit_mover *mover)
{
    return motion_position(&mover->motion, mover->world->now_s);
}

double mover_edge_part(const ckit_mover *mover)
{
    double progress = motion_progress(&mover->motion, mover->world->now_s);

    return mover->edge_part + (1 - mover->edge_part) * progress;
}

static void begin_motion(ckit_mover *mover, ckit_motion motion, ckit_vertex vertex)
{
    mover->motion = motion;
    mover_report(mover,
                 (ckit_world_event){.kind = CKIT_WORLD_MOVED, .vertex = vertex, .motion = motion});
    for (size_t i = 0; i < mover->world->target_count; i++)
        if (mover->sighted[i] != CKIT_NO_VERTEX)
            target_alarm(mover->world, &mover->world->targets[i]);
}

/* Faces a ground mover along its edge towards `vertex`, and returns how far that is. */
static double face_along_edge_m(ckit_mover *mover, ckit_vertex vertex)
{
    if (mover_is_on_vertex(mover)) {
        mover->edge_part = 0;
    } else if (vertex == mover->ahead) {
        mover->edge_part = mover_edge_part(mover);
    } else {
        mover->edge_part = 1 - mover_edge_part(mover);
        mover->behind = mover->ahead;
    }
    return (1 - mover->edge_part) * map_edge_length_m(mover->world->map, mover->behind, vertex);
}

void mover_head_for(ckit_mover *mover, ckit_vertex vertex)
{
    ckit_world *world = mover->world;
    ckit_point from = mover_position(mover);
    ckit_point to = world->map->positions[vertex];
    double length_m;

    if (vertex == mover->ahead && !motion_is_still(&mover->motion))
        return;
    if (mover_is_on_vertex(mover))
        idleness_leave(&world->visits[mover->ahead], world->now_s);
    if (mover->options.flies) {
        length_m = fmax(point_distance_m(from, to), SHORTEST_WAY_M);
        mover->behind = CKIT_NO_VERTEX;
    } else {
        length_m = face_along_edge_m(mover, vertex);
    }
    mover->ahead = vertex;
    begin_motion(mover, motion_between(from, to, world->now_s, length_m / mover->options.speed_m_s),
                 vertex);
}

void mover_halt(ckit_mover *mover)
{
    if (motion_is_still(&mover->motion))
        return;
    mover->edge_part = mover_edge_part(mover);
    begin_motion(mover, motion_still(mover_position(mover), mover->world->now_s),
                 mover_is_on_vertex(mover) ? mover->ahead : CKIT_NO_VERTEX);
}

bool mover_follow_route(ckit_mover *mover)
{
    struct route *route = &mover->route;

    if (route->count && mover_is_on_vertex(mover) &&
        route->vertices[route->count - 1] == mover->ahead)
        route->count--;
    if (route->count == 0)
        return false;
    mover_head_for(mover, route->vertices[route->count - 1]);
    return true;
}

static void visit(ckit_mover *mover)
{
    mover->behind = mover->last_visited = mover->ahead;
    idleness_enter(&mover->world->visits[mover->ahead], mover->world->now_s);
    mover_report(mover, (ckit_world_event){.kind = CKIT_WORLD_VISITED, .vertex = mover->ahead});
}

static enum steering steer_to_destination(ckit_mover *mover)
{
    enum steering steering =
        mover->must_plan ? travel_plan(mover, mover->destination) : STEERING_GOES_ON;

    if (steering != STEERING_GOES_ON)
        return steering;
    return mover_follow_route(mover) ? STEERING_GOES_ON : STEERING_ARRIVED;
}

static enum steering steer(ckit_mover *mover)
{
    switch (mover->order) {
    case ORDER_GOTO:
        return steer_to_destination(mover);
    case ORDER_PATROL:
        return patrol_steer(mover);
    case ORDER_PURSUE:
        return pursuit_steer(mover);
    case ORDER_NONE:
        break;
    }
    mover_halt(mover);
    return STEERING_GOES_ON;
}

static void end_order(ckit_mover *mover, enum steering ending)
{
    static const ckit_world_event_kind kinds[] = {[STEERING_ARRIVED] = CKIT_WORLD_ARRIVED,
                                                  [STEERING_NO_WAY] = CKIT_WORLD_NO_WAY,
                                                  [STEERING_NO_MEMORY] = CKIT_WORLD_NO_MEMORY};

    mover->order = ORDER_NONE;
    mover_halt(mover);
    mover_report(mover, (ckit_world_event){.kind = kinds[ending], .vertex = mover->last_visited});
}

void mover_wake(ckit_mover *mover)
{
    ckit_world *world = mover->world;

    if (world->now_s >= mover->motion.end_s)
        visit(mover);
    if (mover->must_plan || mover_is_on_vertex(mover)) {
        enum steering steering = steer(mover);

        mover->must_plan = false;
        if (steering != STEERING_GOES_ON)
            end_order(mover, steering);
    }
    world_wake_by(world, mover->turn, mover->motion.end_s);
    for (size_t i = 0; i < world->target_count; i++)
        sight_update(mover, i);
}

void mover_give_order(ckit_mover *mover, enum order order)
{
    mover->order = order;
    mover->must_plan = true;
    world_wake_by(mover->world, mover->turn, mover->world->now_s);
}

void ckit_mover_goto(ckit_mover *mover, ckit_vertex vertex)
{
    mover->destination = vertex;
    mover_give_order(mover, ORDER_GOTO);
}

void ckit_mover_stop(ckit_mover *mover)
{
    mover_give_order(mover, ORDER_NONE);
}

void ckit_mover_retire(ckit_mover *mover)
{
    if (mover_is_on_vertex(mover))
        idleness_leave(&mover->world->visits[mover->ahead], mover->world->now_s);
    mover->options.sight_m = -1;
    ckit_mover_stop(mover);
}
