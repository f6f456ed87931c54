/* A task arrives when its goal is set or, if that has a `when`, when the fact that makes it true is
 * told, wherever that is. It starts when a body begins its first share. */
#include "timeline.h"

#include <stdlib.h>

/* Work that is taken away again sooner was only a step towards an assignment. */
#define SETTLING CKIT_SECONDS(1)

struct superior {
    struct superior *next;
    struct actor *group;
};

struct aim {
    struct aim *next;
    const ckit_term *task, *when;
};

struct deed {
    struct deed *prev, *next;
    const ckit_term *task;
    ckit_id id;
    ckit_time began;
};

struct actor {
    UT_hash_handle hh;
    const char *name;
    struct superior *superiors;
    bool is_group;
    struct aim *aims;
    struct arrival *waiting;
    struct deed *deeds;
};

struct change {
    UT_hash_handle hh;
    const ckit_term *key;
    ckit_time at;
    char text[];
};

struct arrival {
    struct arrival *prev, *next, *prev_waiting, *next_waiting;
    const struct actor *group;
    const ckit_term *task;
    ckit_time at, started; /* the second is CKIT_FOREVER until then */
};

static struct actor *find_actor(const struct timeline *timeline, const char *name)
{
    struct actor *actor;

    HASH_FIND_STR(timeline->actors, name, actor);
    return actor;
}

/* ---- Arrivals ---- */

static void note_fact(struct timeline *timeline, const ckit_event *event)
{
    struct stage *stage = timeline->stage;
    bool matters = false;
    struct change *change;

    for (size_t i = 0; !matters && i < timeline->triggers.count; i++)
        matters = covers(stage->kit, timeline->triggers.items[i], event->term);
    if (!matters)
        return;

    const char *text = ckit_text(stage->kit, event->term);
    size_t length = strlen(text);

    HASH_FIND(hh, timeline->changes, text, length, change);
    if (!change && (change = stage_take(stage, 1, sizeof *change + length + 1))) {
        change->key = ckit_keep(event->term);
        memcpy(change->text, text, length + 1);
        HASH_ADD_KEYPTR(hh, timeline->changes, change->text, length, change);
        if (!change->hh.tbl)
            stage_no_memory(stage);
    }
    if (change)
        change->at = event->time;
}

/* The last change to a fact that the condition mentions, or -1. */
static ckit_time last_change(const struct timeline *timeline, const ckit_term *condition)
{
    ckit_kind kind = condition ? ckit_kind_of(condition) : CKIT_VARIABLE;
    ckit_time last = -1;

    for (size_t i = 0; kind == CKIT_OPERATOR && i < ckit_arity(condition); i++) {
        ckit_time at = last_change(timeline, ckit_arg(condition, i));

        last = at > last ? at : last;
    }
    if (kind == CKIT_STRING || kind == CKIT_COMPOUND)
        for (const struct change *change = timeline->changes; change; change = change->hh.next)
            if (change->at > last && covers(timeline->stage->kit, condition, change->key))
                last = change->at;
    return last;
}

static ckit_time arrival_time(const struct timeline *timeline, struct actor *group,
                              const ckit_event *wanted)
{
    ckit *kit = timeline->stage->kit;
    ckit_time last = -1;

    for (struct aim **link = &group->aims, *aim; (aim = *link); link = &aim->next) {
        const ckit_term *bindings = ckit_match(kit, aim->task, wanted->term);

        if (bindings && !aim->when) {
            *link = aim->next; /* it is wanted only once */
            return wanted->time;
        }

        ckit_time at =
            bindings ? last_change(timeline, ckit_substitute(kit, aim->when, bindings)) : -1;

        last = at > last ? at : last;
    }
    return last < 0 ? wanted->time : last;
}

static void note_arrival(struct timeline *timeline, struct actor *group, const ckit_event *event)
{
    struct arrival *arrival = NEW(timeline->stage, struct arrival);

    if (!arrival)
        return;
    *arrival = (struct arrival){.group = group,
                                .task = ckit_keep(event->term),
                                .at = arrival_time(timeline, group, event),
                                .started = CKIT_FOREVER};
    DL_APPEND(timeline->arrivals, arrival);
    DL_APPEND2(group->waiting, arrival, prev_waiting, next_waiting);
}

/* Takes the oldest such task off the list of the actor, or of a group above it. */
static struct arrival *take_waiting(struct actor *actor, const ckit_term *task)
{
    struct arrival *arrival = actor->waiting;

    while (arrival && ckit_compare(arrival->task, task) != 0)
        arrival = arrival->next_waiting;
    if (arrival)
        DL_DELETE2(actor->waiting, arrival, prev_waiting, next_waiting);
    for (const struct superior *up = actor->superiors; up && !arrival; up = up->next)
        arrival = take_waiting(up->group, task);
    return arrival;
}

/* ---- Deeds ---- */

static void note_deed(struct timeline *timeline, struct actor *actor, const ckit_event *event)
{
    struct deed *deed = NEW(timeline->stage, struct deed);
    struct arrival *arrival = event->share.k == 1 ? take_waiting(actor, event->term) : NULL;

    if (arrival)
        arrival->started = event->time;
    if (!deed)
        return;
    *deed = (struct deed){.task = ckit_keep(event->term), .id = event->id, .began = event->time};
    DL_APPEND(actor->deeds, deed);
}

static void note_end(struct actor *actor, const ckit_event *event)
{
    struct deed *last = actor->deeds ? actor->deeds->prev : NULL;

    if (last && last->id == event->id && event->time - last->began < SETTLING &&
        event->outcome != CKIT_DONE && event->outcome != CKIT_FAILED)
        DL_DELETE(actor->deeds, last);
}

static void observe(const ckit_event *event, void *context)
{
    struct timeline *timeline = context;
    struct actor *actor = find_actor(timeline, event->agent);

    if (actor && event->kind == CKIT_EVENT_WANTED && actor->is_group)
        note_arrival(timeline, actor, event);
    if (!actor || is_team_role(event->role))
        return;
    if (event->kind == CKIT_EVENT_FACT)
        note_fact(timeline, event);
    else if (event->kind == CKIT_EVENT_ACTION)
        note_deed(timeline, actor, event);
    else if (event->kind == CKIT_EVENT_ACTION_ENDED)
        note_end(actor, event);
}

void timeline_observe(struct timeline *timeline)
{
    const uint64_t kinds = CKIT_EVENT_BIT(CKIT_EVENT_FACT) | CKIT_EVENT_BIT(CKIT_EVENT_WANTED) |
                           CKIT_EVENT_BIT(CKIT_EVENT_ACTION) |
                           CKIT_EVENT_BIT(CKIT_EVENT_ACTION_ENDED);
    struct stage *stage = timeline->stage;
    size_t count = ckit_mission_agent_count(stage->mission);
    struct actor *actors = stage_take(stage, count, sizeof *actors);
    struct superior *up;
    ckit_membership link;

    for (size_t i = 0; actors && i < count; i++) {
        actors[i].name = ckit_mission_agent_name(stage->mission, i);
        HASH_ADD_KEYPTR(hh, timeline->actors, actors[i].name, strlen(actors[i].name), &actors[i]);
        if (!actors[i].hh.tbl)
            stage_no_memory(stage);
    }
    for (size_t i = 0; actors && ckit_mission_membership(stage->mission, i, &link); i++)
        if ((up = NEW(stage, struct superior))) {
            up->group = &actors[link.group];
            up->group->is_group = true;
            if (!link.later)
                LL_PREPEND(actors[link.member].superiors, up);
        }
    stage_check(stage, ckit_observe(stage->kit, kinds, observe, timeline) == CKIT_OK);
}

bool timeline_expect(struct timeline *timeline, const ckit_role *role, const ckit_term *task,
                     const ckit_term *when)
{
    struct actor *actor = find_actor(timeline, ckit_agent_name(ckit_role_agent(role)));
    struct aim *aim = actor && actor->is_group ? NEW(timeline->stage, struct aim) : NULL;

    if (!aim)
        return false;
    *aim = (struct aim){actor->aims, ckit_keep(task), ckit_keep(when)};
    actor->aims = aim;
    add_patterns(timeline->stage, &timeline->triggers, when);
    return true;
}

/* ---- Results ---- */

static int by_length(const void *a, const void *b)
{
    return ORDER_OF(*(const ckit_time *)a, *(const ckit_time *)b);
}

static json_t *seconds(ckit_time time)
{
    return time == CKIT_FOREVER ? json_null() : json_real((double)time / 1e9);
}

/* By nearest rank. */
static json_t *percentile(const ckit_time *sorted, size_t count, size_t percent)
{
    return seconds(count ? sorted[(count * percent + 99) / 100 - 1] : CKIT_FOREVER);
}

json_t *timeline_figures(const struct timeline *timeline)
{
    const struct arrival *arrival;
    size_t count;

    DL_COUNT(timeline->arrivals, arrival, count);

    ckit_time *waits = stage_take(timeline->stage, count, sizeof *waits);
    json_t *tasks = json_array();

    count = 0;
    for (arrival = timeline->arrivals; waits && arrival; arrival = arrival->next) {
        bool started = arrival->started != CKIT_FOREVER;
        json_t *task = json_pack("{ss ss so so}", "group", arrival->group->name, "task",
                                 ckit_text(timeline->stage->kit, arrival->task), "arrived",
                                 seconds(arrival->at), "wait",
                                 seconds(started ? arrival->started - arrival->at : CKIT_FOREVER));

        if (started)
            waits[count++] = arrival->started - arrival->at;
        if (json_array_append_new(tasks, task) != 0)
            waits = NULL;
    }
    if (!waits) {
        json_decref(tasks);
        return NULL;
    }
    qsort(waits, count, sizeof *waits, by_length);
    return json_pack("{so so so}", "start_median", percentile(waits, count, 50), "start_p99",
                     percentile(waits, count, 99), "tasks", tasks);
}

json_t *timeline_assignments(const struct timeline *timeline)
{
    json_t *all = json_object();
    int failed = 0;

    for (const struct actor *actor = timeline->actors; actor; actor = actor->hh.next) {
        json_t *tasks = json_array();

        for (const struct deed *deed = actor->deeds; deed; deed = deed->next)
            failed |= json_array_append_new(
                tasks, json_string(ckit_text(timeline->stage->kit, deed->task)));
        failed |= json_object_set_new(all, actor->name, tasks);
    }
    if (failed)
        json_decref(all);
    return failed ? NULL : all;
}

void timeline_free(struct timeline *timeline)
{
    HASH_CLEAR(hh, timeline->actors);
    HASH_CLEAR(hh, timeline->changes);
}
