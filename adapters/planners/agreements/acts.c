/* Introduce, decompose, bind, modify, abandon and discuss. */
#include "acts.h"

#define FULL "the space has no room for more tasks"

bool is_form(const ckit_term *term, const char *name, size_t arity)
{
    return is_word(term, name) && count_of(term) == arity;
}

static bool is_list(const ckit_term *term)
{
    return term && ckit_kind_of(term) == CKIT_LIST;
}

static bool is_shallow(const ckit_term *term, unsigned levels)
{
    for (size_t i = 0; levels > 0 && i < count_of(term); i++)
        if (!is_shallow(item(term, i), levels - 1))
            return false;
    return levels > 0;
}

bool act_fits(const ckit_term *term)
{
    return term && ckit_format(term, NULL, 0) <= CKIT_MAX_AGREEMENTS_ACT_BYTES &&
           is_shallow(term, CKIT_MAX_AGREEMENTS_ACT_DEPTH);
}

/* ---- Steps ---- */

static doers side_named(const space *tasks, const ckit_term *name)
{
    if (same(name, tasks->names[KEEPER]))
        return KEEPER;
    return same(name, tasks->names[OTHER]) ? OTHER : UNDECIDED;
}

const char *step_read(const space *tasks, const ckit_term *step, task *read)
{
    if (is_form(step, "then", 1)) {
        read->stage++;
        step = item(step, 0);
    }
    read->what = step;
    if (is_form(step, "both", 1)) {
        read->doers = BOTH;
        read->what = item(step, 0);
    } else if (is_form(step, "by", 2)) {
        read->doers = side_named(tasks, item(step, 0));
        read->what = item(step, 1);
        if (read->doers == UNDECIDED)
            return "`by` must name one of the two agents";
    }
    if (!act_fits(step))
        return TOO_LARGE;
    return *word(read->what) ? NULL : "a step must be a task, by(AGENT, TASK) or both(TASK)";
}

static size_t depth_of(space *tasks, int64_t id)
{
    size_t depth = 0;
    for (const task *each = space_find(tasks, id); each; each = space_find(tasks, each->parent))
        depth++;
    return depth;
}

const char *steps_add(space *tasks, int64_t parent, const ckit_term *steps, doers by_default)
{
    if (!is_list(steps))
        return "the steps must be a list";
    if (count_of(steps) > 0 && depth_of(tasks, parent) >= CKIT_MAX_AGREEMENTS_TASK_DEPTH)
        return "tasks are nested too deeply; a recipe may be calling itself without end";
    task step = {.parent = parent};
    for (size_t i = 0; i < count_of(steps); i++) {
        step.doers = by_default;
        const char *fault = step_read(tasks, item(steps, i), &step);
        if (fault || !space_add(tasks, step))
            return fault ? fault : FULL;
    }
    if (count_of(steps) == 0)
        space_find(tasks, parent)->progress = ACHIEVED;
    return NULL;
}

/* ---- The acts. Each may leave the space half changed if it fails. ---- */

/* What was done about a task's old form says nothing of the new one. */
static void revise(space *shared, task *revised)
{
    revised->revision = shared->version;
    revised->effort = (effort){0};
    task_end(shared, revised, OPEN, NULL);
}

/* Only a task that has failed can be given other steps. */
static const char *reopen(space *shared, task *target)
{
    if (task_has_steps(shared, target) && task_state(shared, target) != FAILED)
        return "it already has steps";
    space_remove(shared, target->id, false);
    revise(shared, target);
    return NULL;
}

static const char *decompose(space *shared, task *target, const ckit_term *words)
{
    const char *fault = reopen(shared, target);
    return fault ? fault : steps_add(shared, target->id, item(words, 1), UNDECIDED);
}

static const ckit_term *replaced(ckit *kit, const ckit_term *term, const ckit_term *old,
                                 const ckit_term *new)
{
    if (same(term, old))
        return new;
    if (count_of(term) == 0)
        return term;
    builder parts = {0};
    for (size_t i = 0; i < count_of(term); i++)
        builder_add(&parts, replaced(kit, item(term, i), old, new));
    return builder_finish(&parts, kit, ckit_name(term));
}

static const char *bind_parameter(space *shared, task *target, const ckit_term *words)
{
    const ckit_term *open = TERM(shared->kit, "some", item(words, 1));
    const char *fault = "it has no such open parameter";
    EACH_TASK (each, shared) {
        const ckit_term *bound = replaced(shared->kit, each->what, open, item(words, 2));
        if (same(bound, each->what) || !task_is_under(shared, each, target->id))
            continue;
        if (!act_fits(bound) || !*word(bound))
            return TOO_LARGE;
        assign(shared->kit, &each->what, bound);
        revise(shared, each);
        fault = NULL;
    }
    target->revision = shared->version;
    return fault;
}

static const char *bind(space *shared, task *target, const ckit_term *words)
{
    if (!is_form(item(words, 1), "agent", 0))
        return bind_parameter(shared, target, words);
    target->doers = side_named(shared, item(words, 2));
    if (target->doers == UNDECIDED && is_form(item(words, 2), "both", 0))
        target->doers = BOTH;
    return target->doers ? reopen(shared, target) : "its agent must be one of the two, or `both`";
}

static const char *modify(space *shared, task *target, const ckit_term *words)
{
    task changed = {.doers = target->doers};
    const char *fault = step_read(shared, item(words, 1), &changed);
    if (fault)
        return fault;
    space_remove(shared, target->id, false);
    assign(shared->kit, &target->what, changed.what);
    target->doers = changed.doers;
    revise(shared, target);
    return NULL;
}

static const char *abandon(space *shared, task *target, const ckit_term *words)
{
    (void)words;
    task *parent = space_find(shared, target->parent);
    space_remove(shared, target->id, true);
    if (parent && !task_has_steps(shared, parent))
        revise(shared, parent);
    return NULL;
}

static const char *discuss(space *shared, task *target, const ckit_term *words)
{
    (void)words;
    task talk = {
        .parent = target->id, .is_talk = true, .what = TERM(shared->kit, "agree", target->what)};
    if (task_talk(shared, target))
        return "it is being discussed";
    const char *fault = act_fits(talk.what) ? reopen(shared, target) : TOO_LARGE;
    return fault || space_add(shared, talk) ? fault : FULL;
}

/* Achieved tasks stay to be read until their room is wanted. */
static void make_room(space *shared)
{
    for (size_t i = 0; i < shared->count && shared->count > CKIT_MAX_AGREEMENTS_SPACE_TASKS / 2;) {
        const task *each = &shared->tasks[i];
        if (!each->parent && task_state(shared, each) == ACHIEVED)
            space_remove(shared, each->id, true);
        else
            i++;
    }
}

/* A list is introduced as one task, `all(...)`, with those steps. */
static const char *introduce(space *shared, const ckit_term *step, int64_t *id)
{
    task root = {.what = is_list(step) ? TERM(shared->kit, "all", step) : NULL};
    const char *fault = is_list(step) ? NULL : step_read(shared, step, &root);
    if (fault)
        return fault;
    EACH_TASK (each, shared)
        if (!each->parent && same(each->what, root.what) && task_state(shared, each) == OPEN) {
            *id = each->id;
            shared->version--;
            return !root.doers || root.doers == each->doers ? NULL : "it is shared already";
        }
    make_room(shared);
    if (!space_add(shared, root))
        return FULL;
    *id = shared->last_id;
    return is_list(step) ? steps_add(shared, *id, step, UNDECIDED) : NULL;
}

/* ---- Choosing one ---- */

typedef struct operation {
    const char *name;
    size_t arity;
    const char *(*apply)(space *shared, task *target, const ckit_term *words);
    bool suits_talk;
} operation;

static const operation *operation_of(const ckit_term *words)
{
    static const operation all[] = {
        {"decompose", 2, decompose, false}, {"bind", 3, bind, true},
        {"modify", 2, modify, false},       {"abandon", 1, abandon, true},
        {"discuss", 1, discuss, true},
    };
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        if (is_form(words, all[i].name, all[i].arity))
            return &all[i];
    return NULL;
}

const char *act_aim(space *shared, const ckit_term *words, act *aimed)
{
    *aimed = (act){.words = words};
    if (!act_fits(words))
        return TOO_LARGE;
    if (!operation_of(words))
        return NULL;
    const task *target = space_resolve(shared, item(words, 0));
    if (!target)
        return "there is no such shared task";
    *aimed = (act){words, target->id, target->revision};
    return NULL;
}

static const char *apply(space *shared, act applied, int64_t *id)
{
    const ckit_term *words = applied.words;
    const operation *chosen = operation_of(words);
    task *target = space_find(shared, applied.target);
    if (!act_fits(words))
        return TOO_LARGE;
    if (is_form(words, "introduce", 1))
        return introduce(shared, item(words, 0), id);
    if (is_list(words) && count_of(words) > 0)
        return introduce(shared, words, id);
    if (!chosen)
        return "expected introduce(STEP), decompose(TASK, STEPS), bind(TASK, NAME, VALUE), "
               "modify(TASK, STEP), abandon(TASK), discuss(TASK) or a list of steps";
    if (!target || target->revision != applied.revision)
        return "another agreement changed the task first";
    if (task_state(shared, target) == ACHIEVED)
        return "the task is done";
    if (target->is_talk && !chosen->suits_talk)
        return "a discussion ends with a proposal about its subject";
    return chosen->apply(shared, target, words);
}

const char *act_try(const space *shared, act tried, space *next, int64_t *id)
{
    const ckit_term *encoded = act_encode(shared->kit, tried);
    space_copy(next, shared);
    *id = tried.target;
    if (tried.target && same(encoded, shared->last_act))
        return NULL;
    next->version++;
    const char *fault = apply(next, tried, id);
    if (next->version != shared->version)
        assign(next->kit, &next->last_act, encoded);
    return fault;
}

const ckit_term *act_encode(ckit *kit, act encoded)
{
    return LIST(kit, encoded.words, ckit_int(kit, encoded.target), ckit_int(kit, encoded.revision));
}

act act_decode(const ckit_term *encoded)
{
    return (act){item(encoded, 0), number(item(encoded, 1)), number(item(encoded, 2))};
}
