/* Keeps a space of tasks, reckons their states, and turns it into a term and back. */
#include "space.h"

#include <string.h>

enum { ID, PARENT, REVISION, STAGE, DOERS, IS_TALK, WHAT, PROGRESS, REASON, FIELD_COUNT };

/* ---- Changing ---- */

static void release_task(const space *tasks, const task *released)
{
    ckit_release(tasks->kit, released->what);
    ckit_release(tasks->kit, released->reason);
}

void space_copy(space *copy, const space *original)
{
    *copy = *original;
    ckit_keep(copy->last_act);
    EACH_TASK (each, copy) {
        ckit_keep(each->what);
        ckit_keep(each->reason);
    }
}

void space_clear(space *tasks)
{
    EACH_TASK (each, tasks)
        release_task(tasks, each);
    assign(tasks->kit, &tasks->last_act, NULL);
    tasks->count = 0;
}

task *space_add(space *tasks, task added)
{
    if (tasks->count == CKIT_MAX_AGREEMENTS_SPACE_TASKS || !added.what)
        return NULL;
    added.id = ++tasks->last_id;
    added.revision = tasks->version;
    ckit_keep(added.what);
    tasks->tasks[tasks->count] = added;
    return &tasks->tasks[tasks->count++];
}

/* From the end, so that each task's ancestors are still there when it is judged. */
void space_remove(space *tasks, int64_t id, bool whole)
{
    for (size_t i = tasks->count; i-- > 0;) {
        task *each = &tasks->tasks[i];
        if (!task_is_under(tasks, each, id) || (each->id == id && !whole))
            continue;
        release_task(tasks, each);
        memmove(each, each + 1, (--tasks->count - i) * sizeof *each);
    }
}

void task_end(space *tasks, task *ended, progress outcome, const ckit_term *reason)
{
    ended->progress = outcome;
    assign(tasks->kit, &ended->reason, reason);
}

/* ---- Finding ---- */

task *space_find(space *tasks, int64_t id)
{
    EACH_TASK (each, tasks)
        if (each->id == id)
            return each;
    return NULL;
}

const ckit_term *space_id(const space *tasks, char prefix, int64_t id)
{
    return formatted(tasks->kit, "%c%lld", prefix, (long long)id);
}

task *space_resolve(space *tasks, const ckit_term *name)
{
    task *found = NULL;
    EACH_TASK (each, tasks) {
        if (count_of(name) == 0 && same(name, space_id(tasks, 's', each->id)))
            return each;
        if (same(name, each->what) &&
            (!found || task_state(tasks, each) != ACHIEVED || task_state(tasks, found) == ACHIEVED))
            found = each;
    }
    return found;
}

bool task_is_under(space *tasks, const task *inner, int64_t outer)
{
    while (inner && inner->id != outer)
        inner = space_find(tasks, inner->parent);
    return inner != NULL;
}

bool task_has_steps(space *tasks, const task *whole)
{
    EACH_TASK (each, tasks)
        if (each->parent == whole->id && !each->is_talk)
            return true;
    return false;
}

task *task_talk(space *tasks, const task *subject)
{
    EACH_TASK (each, tasks)
        if (each->parent == subject->id && each->is_talk)
            return each;
    return NULL;
}

/* ---- States ---- */

progress task_state(space *tasks, const task *asked)
{
    if (!task_has_steps(tasks, asked))
        return asked->progress;
    progress state = ACHIEVED;
    EACH_TASK (step, tasks) {
        progress part = step->parent == asked->id ? task_state(tasks, step) : ACHIEVED;
        if (part != ACHIEVED && state != FAILED)
            state = part;
    }
    return state;
}

bool task_is_due(space *tasks, const task *asked)
{
    for (; asked->parent; asked = space_find(tasks, asked->parent))
        EACH_TASK (other, tasks)
            if (other->parent == asked->parent && other->stage < asked->stage &&
                task_state(tasks, other) != ACHIEVED)
                return false;
    return true;
}

const ckit_term *task_as_step(const space *tasks, const task *shown)
{
    if (shown->doers == UNDECIDED)
        return shown->what;
    if (shown->doers == BOTH)
        return TERM(tasks->kit, "both", shown->what);
    return TERM(tasks->kit, "by", tasks->names[shown->doers], shown->what);
}

/* ---- As a term ---- */

const ckit_term *space_encode(space *tasks)
{
    ckit *kit = tasks->kit;
    builder all = {0};
    EACH_TASK (each, tasks)
        builder_add(&all, LIST(kit, ckit_int(kit, each->id), ckit_int(kit, each->parent),
                               ckit_int(kit, each->revision), ckit_int(kit, each->stage),
                               ckit_int(kit, each->doers), ckit_int(kit, each->is_talk), each->what,
                               ckit_int(kit, each->progress),
                               each->reason ? each->reason : ckit_string(kit, "")));
    return LIST(kit, ckit_int(kit, tasks->version), ckit_int(kit, tasks->last_id),
                tasks->last_act ? tasks->last_act : empty_list(kit),
                builder_finish(&all, kit, NULL));
}

static bool is_within(int64_t value, int64_t min, int64_t max)
{
    return value >= min && value <= max;
}

static bool decode_task(space *tasks, const ckit_term *fields)
{
    int64_t id = number(item(fields, ID)), parent = number(item(fields, PARENT));
    int64_t by = number(item(fields, DOERS)), outcome = number(item(fields, PROGRESS));
    if (count_of(fields) < FIELD_COUNT || tasks->count == CKIT_MAX_AGREEMENTS_SPACE_TASKS ||
        !is_within(id, 1, tasks->last_id) || space_find(tasks, id) ||
        (parent && !space_find(tasks, parent)) || !is_within(by, UNDECIDED, BOTH) ||
        !is_within(outcome, OPEN, FAILED))
        return false;
    tasks->tasks[tasks->count++] = (task){.id = id,
                                          .parent = parent,
                                          .revision = number(item(fields, REVISION)),
                                          .stage = number(item(fields, STAGE)),
                                          .doers = (doers)by,
                                          .is_talk = parent && number(item(fields, IS_TALK)),
                                          .what = ckit_keep(item(fields, WHAT)),
                                          .progress = (progress)outcome,
                                          .reason = ckit_keep(item(fields, REASON))};
    return true;
}

bool space_decode(space *tasks, const ckit_term *encoded)
{
    const ckit_term *all = item(encoded, 3);
    tasks->version = number(item(encoded, 0));
    tasks->last_id = number(item(encoded, 1));
    assign(tasks->kit, &tasks->last_act, item(encoded, 2));
    bool is_sound = all && is_within(tasks->version, 0, INT64_MAX / 2) &&
                    is_within(tasks->last_id, 0, INT64_MAX / 2);
    for (size_t i = 0; is_sound && i < count_of(all); i++)
        is_sound = decode_task(tasks, item(all, i));
    return is_sound;
}
