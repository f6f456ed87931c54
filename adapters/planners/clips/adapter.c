/* Reads the planner key `clips`, and checks its rules by loading them into an engine. */
#include "planner.h"

enum { STACK_LIMIT = 256 << 10 }; /* little, as the stack is the caller's */

static void report(engine *rules, const ckit_diagnostic *diagnostic, const ckit_config *node)
{
    ckit_mission *mission = rules->book->mission;
    if (!node)
        ckit_mission_report(mission, diagnostic);
    else if (diagnostic->severity == CKIT_ERROR)
        ckit_mission_error(mission, node, "%s", diagnostic->message);
    else
        ckit_mission_warning(mission, node, "%s", diagnostic->message);
}

static void read_limits(ckit_mission *mission, const ckit_config *map, rulebook *book)
{
    const ckit_config *think_limit = ckit_config_get(map, "think_limit");
    if (ckit_config_duration(mission, think_limit, &book->think_limit) && book->think_limit == 0)
        ckit_mission_error(mission, think_limit, "think_limit must be more than 0, such as 30s");
    ckit_config_int(mission, ckit_config_get(map, "step_limit"), 1, INT64_MAX - 1,
                    &book->step_limit);
}

static void *check(ckit_mission *mission, const ckit_config *map)
{
    static const char *const keys[] = {"clips",   "facts",      "tasks",       "messages",
                                       "actions", "step_limit", "think_limit", NULL};
    rulebook *book = rulebook_create(mission);
    if (!book)
        return NULL;
    ckit_config_map(mission, map, keys);
    book->node = ckit_config_get(map, "clips");
    read_limits(mission, map, book);
    bool sound = mapping_read_all(book, map);
    sound &= source_read_all(book, book->node);
    if (sound &&
        engine_run(&(engine){.book = book, .stack_limit = STACK_LIMIT, .report = report}, NULL))
        return book;
    rulebook_release(book);
    return NULL;
}

const ckit_adapter *ckit_clips_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "clips",
        .level = CKIT_KEY_OF_PLANNER,
        .check = check,
        .create = planner_create,
        .destroy = rulebook_release,
    };
    return &adapter;
}
