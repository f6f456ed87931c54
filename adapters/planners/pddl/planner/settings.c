/* The mission key `pddl`. */
#include "planner/settings.h"

#include "planner/vocabulary.h"

#include <string.h>

enum { DEFAULT_MEMORY_MIB = 1024, DEFAULT_MAX_REPLANS = 20, LARGEST_NUMBER = 1000000000 };
#define DEFAULT_TIME_LIMIT CKIT_SECONDS(30)
#define DEFAULT_SETTLE CKIT_SECONDS(1)
#define LONGEST_TIME CKIT_SECONDS(1000 * 3600.0)

/* ---- Files ---- */

/* A fault with no place in the file is the fault of the key that names it. */
static void blame_file(ckit_mission *mission, const ckit_config *node, const char *path,
                       const ckit_pddl_error *error)
{
    if (error->status == CKIT_PDDL_NO_MEMORY)
        ckit_mission_no_memory(mission);
    else if (error->line == 0)
        ckit_mission_error(mission, node, "%s: %s", path, error->message);
    else
        ckit_mission_report(mission, &(ckit_diagnostic){.severity = CKIT_ERROR,
                                                        .file = path,
                                                        .line = error->line,
                                                        .column = error->column,
                                                        .message = error->message});
}

static void read_domain(settings *made, const ckit_config *node)
{
    ckit_pddl_source file = {.path = ckit_config_path(made->mission, node)};
    ckit_pddl_error error;
    made->domain = file.path ? ckit_pddl_domain_read(file, &error) : NULL;
    if (file.path && !made->domain)
        blame_file(made->mission, node, file.path, &error);
}

static void read_problem(settings *made, const ckit_config *node)
{
    ckit_pddl_source file = {.path = ckit_config_path(made->mission, node)};
    ckit_pddl_error error;
    made->problem = file.path ? ckit_pddl_problem_read(made->domain, file, &error) : NULL;
    if (file.path && !made->problem)
        blame_file(made->mission, node, file.path, &error);
}

/* ---- Goals and tasks ---- */

static bool mentions(const ckit_term *term, const char *variable)
{
    for (size_t i = 0; i < ckit_arity(term); i++)
        if (mentions(ckit_arg(term, i), variable))
            return true;
    return ckit_kind_of(term) == CKIT_VARIABLE && strcmp(ckit_name(term), variable) == 0;
}

/* The first variable of `term` that is neither `?self` nor in `binder`, which may be NULL. */
static const ckit_term *find_unbound(const ckit_term *term, const ckit_term *binder)
{
    const char *name = ckit_name(term);
    if (ckit_kind_of(term) == CKIT_VARIABLE)
        return strcmp(name, "self") == 0 || (*name && binder && mentions(binder, name)) ? NULL
                                                                                        : term;
    const ckit_term *found = NULL;
    for (size_t i = 0; !found && i < ckit_arity(term); i++)
        found = find_unbound(ckit_arg(term, i), binder);
    return found;
}

static void check_bound(ckit_mission *mission, const ckit_config *node, const ckit_term *term,
                        const ckit_term *binder)
{
    const ckit_term *unbound = find_unbound(term, binder);
    if (unbound)
        ckit_mission_error(mission, node, "nothing gives %s a value here; name an object",
                           ckit_text(ckit_mission_kit(mission), unbound));
}

static void check_goal(const settings *made, const ckit_config *node, const ckit_term *pattern)
{
    const ckit_term *goal = ckit_config_term(made->mission, node);
    ckit_pddl_error error;
    if (goal && !goal_read(&(goal_reader){.domain = made->domain, .error = &error}, goal))
        ckit_mission_error(made->mission, node, "%s", error.message);
    else if (goal)
        check_bound(made->mission, node, goal, pattern);
}

static offered_task read_task(const settings *made, const ckit_config *key,
                              const ckit_config *value)
{
    static const char *const keys[] = {"goal", "together", NULL};
    ckit_mission *mission = made->mission;
    offered_task read = {.pattern = key, .goal = value};
    if (ckit_config_kind_of(value) == CKIT_CONFIG_MAP) {
        ckit_config_map(mission, value, keys);
        read.goal = ckit_config_require(mission, value, "goal");
        ckit_config_bool(mission, ckit_config_get(value, "together"), &read.together);
    }
    const ckit_term *pattern = ckit_config_term(mission, key);
    if (!pattern)
        return read;
    if (ckit_kind_of(pattern) == CKIT_STRING || ckit_kind_of(pattern) == CKIT_COMPOUND)
        ckit_mission_declare(mission, pattern);
    else
        ckit_mission_error(mission, key, "expected a task, such as deliver(?parcel)");
    check_goal(made, read.goal, pattern);
    return read;
}

static void read_tasks(settings *made, const ckit_config *map)
{
    ckit_mission_declare(made->mission, ckit_string(ckit_mission_kit(made->mission), ACHIEVE));
    if (!ckit_config_map(made->mission, map, NULL) || ckit_config_count(map) == 0)
        return;
    made->tasks = ckit_mission_allocate(made->mission, ckit_config_count(map), sizeof *made->tasks);
    for (size_t i = 0; made->tasks && i < ckit_config_count(map); i++)
        made->tasks[made->task_count++] =
            read_task(made, ckit_config_key(map, i), ckit_config_item(map, i));
}

/* ---- Predicates and actions ---- */

/* The index of the symbol that the node names, or NONE after an error. */
static uint32_t read_symbol(ckit_mission *mission, const ckit_config *node, const symbols *declared,
                            const char *what)
{
    const char *name = ckit_config_name(mission, node);
    uint32_t index = name ? symbols_find_any_case(declared, name) : NONE;
    if (!name || index != NONE)
        return index;
    const char **known = ckit_mission_allocate(mission, declared->count + 1, sizeof *known);
    for (size_t i = 0; known && i < declared->count; i++)
        known[i] = declared->items[i].name;
    if (known)
        ckit_mission_unknown(mission, node, what, name, known, declared->count);
    return NONE;
}

static void use_predicate(settings *made, const ckit_config *node, uint32_t index,
                          predicate_use use)
{
    if (index != NONE && made->predicates[index].kind != ASSUMED)
        ckit_mission_error(made->mission, node,
                           "\"%s\" is listed twice; give it once, as sensed, private or derived",
                           made->domain->predicates.items[index].name);
    else if (index != NONE)
        made->predicates[index] = use;
}

static void read_kind(settings *made, const ckit_config *list, predicate_kind kind)
{
    size_t count = ckit_config_list(made->mission, list) ? ckit_config_count(list) : 0;
    for (size_t i = 0; i < count; i++) {
        const ckit_config *item = ckit_config_item(list, i);
        uint32_t index = read_symbol(made->mission, item, &made->domain->predicates, "predicate");
        use_predicate(made, item, index, (predicate_use){.kind = kind});
    }
}

static void read_derivation(settings *made, const ckit_config *key, const ckit_config *value)
{
    ckit_mission *mission = made->mission;
    ckit *kit = ckit_mission_kit(mission);
    const ckit_term *head = ckit_config_term(mission, key);
    const ckit_term *condition = ckit_config_term(mission, value);
    if (!head || !condition)
        return;
    ckit_pddl_error error;
    uint32_t index = predicate_of(made->domain, head, &error);
    const ckit_term *variables = ckit_condition_variables(kit, condition);
    if (index == NONE)
        ckit_mission_error(mission, key, "%s", error.message);
    else if (!variables)
        ckit_mission_error(mission, value, "%s", ckit_last_error(kit)->message);
    else
        check_bound(mission, key, head, variables);
    use_predicate(made, key, index, (predicate_use){DERIVED, key, value});
}

static void read_derived(settings *made, const ckit_config *map)
{
    size_t count = ckit_config_map(made->mission, map, NULL) ? ckit_config_count(map) : 0;
    for (size_t i = 0; i < count; i++)
        read_derivation(made, ckit_config_key(map, i), ckit_config_item(map, i));
}

static void read_internal(settings *made, const ckit_config *list)
{
    size_t count = ckit_config_list(made->mission, list) ? ckit_config_count(list) : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index =
            read_symbol(made->mission, ckit_config_item(list, i), &made->domain->actions, "action");
        if (index != NONE)
            made->is_internal[index] = true;
    }
}

static void declare_uses(const settings *made, const ckit_config *node)
{
    ckit *kit = ckit_mission_kit(made->mission);
    const symbols *actions = &made->domain->actions;
    const ckit_term *blanks[MAX_ARITY], *any = ckit_parse(kit, "_");
    for (size_t i = 0; i < MAX_ARITY; i++)
        blanks[i] = any;
    for (size_t i = 0; i < actions->count; i++)
        if (!made->is_internal[i])
            ckit_mission_declare_use(made->mission, node,
                                     kit_term(kit, &actions->items[i], blanks));
}

static void read_use_of_domain(settings *made, const ckit_config *map)
{
    ckit_mission *mission = made->mission;
    made->predicates =
        ckit_mission_allocate(mission, made->domain->predicates.count, sizeof *made->predicates);
    made->is_internal =
        ckit_mission_allocate(mission, made->domain->actions.count + 1, sizeof(bool));
    if (!made->predicates || !made->is_internal)
        return;
    read_problem(made, ckit_config_get(map, "problem"));
    made->goal = ckit_config_get(map, "goal");
    check_goal(made, made->goal, NULL);
    read_tasks(made, ckit_config_get(map, "tasks"));
    read_kind(made, ckit_config_get(map, "sensed"), SENSED);
    read_kind(made, ckit_config_get(map, "private"), PRIVATE);
    read_derived(made, ckit_config_get(map, "derived"));
    read_internal(made, ckit_config_get(map, "internal"));
    declare_uses(made, ckit_config_get(map, "domain"));
}

/* ---- The search ---- */

static void read_solver(settings *made, const ckit_config *list)
{
    size_t count = ckit_config_kind_of(list) == CKIT_CONFIG_LIST ? ckit_config_count(list) : 0;
    if (list && count == 0)
        ckit_mission_error(made->mission, list,
                           "`solver` is a list of a program and its arguments, such as [./plan]");
    else if (list && made->optimal)
        ckit_mission_error(made->mission, list,
                           "`optimal` is for the built-in solver; give this one its own option");
    else if (list)
        made->solver = ckit_mission_allocate(made->mission, count + 1, sizeof *made->solver);
    for (size_t i = 0; made->solver && i < count; i++)
        made->solver[i] = ckit_config_name(made->mission, ckit_config_item(list, i));
}

static void read_time(ckit_mission *mission, const ckit_config *node, ckit_time *time)
{
    if (ckit_config_duration(mission, node, time) && (*time == 0 || *time > LONGEST_TIME))
        ckit_mission_error(mission, node, "this time must be more than 0 and at most 1000h");
}

static void read_search(settings *made, const ckit_config *map)
{
    ckit_mission *mission = made->mission;
    ckit_config_bool(mission, ckit_config_get(map, "optimal"), &made->optimal);
    read_solver(made, ckit_config_get(map, "solver"));
    read_time(mission, ckit_config_get(map, "time_limit"), &made->time_limit);
    read_time(mission, ckit_config_get(map, "settle"), &made->settle);
    ckit_config_int(mission, ckit_config_get(map, "memory_limit"), 1, LARGEST_NUMBER,
                    &made->memory_limit_mib);
    ckit_config_int(mission, ckit_config_get(map, "max_replans"), 0, LARGEST_NUMBER,
                    &made->max_replans);
}

/* ---- The descriptor ---- */

static void *check(ckit_mission *mission, const ckit_config *planner)
{
    static const char *const keys[] = {
        "domain",  "problem",    "goal",         "tasks",       "sensed",
        "derived", "private",    "internal",     "solver",      "optimal",
        "settle",  "time_limit", "memory_limit", "max_replans", NULL,
    };
    ckit_config_map(mission, planner, (const char *const[]){"pddl", NULL});
    const ckit_config *map = ckit_config_get(planner, "pddl");
    settings *made = ckit_mission_allocate(mission, 1, sizeof *made);
    if (ckit_config_kind_of(map) == CKIT_CONFIG_STRING) {
        ckit_mission_error(mission, map, "`pddl` takes keys, as in pddl: {domain: blocks.pddl}");
    } else if (made && ckit_config_map(mission, map, keys)) {
        *made = (settings){.mission = mission,
                           .time_limit = DEFAULT_TIME_LIMIT,
                           .settle = DEFAULT_SETTLE,
                           .memory_limit_mib = DEFAULT_MEMORY_MIB,
                           .max_replans = DEFAULT_MAX_REPLANS};
        read_search(made, map);
        read_domain(made, ckit_config_require(mission, map, "domain"));
    }
    if (!made || !made->domain) {
        ckit_mission_declare_anything(mission); /* so that this error brings no others */
        return NULL;
    }
    read_use_of_domain(made, map);
    return made;
}

static void destroy(void *context)
{
    settings *made = context;
    ckit_pddl_problem_free(made->problem);
    ckit_pddl_domain_free(made->domain);
}

const ckit_adapter *ckit_pddl_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "pddl",
        .level = CKIT_KEY_OF_PLANNER,
        .check = check,
        .create = planner_create,
        .destroy = destroy,
    };
    return &adapter;
}
