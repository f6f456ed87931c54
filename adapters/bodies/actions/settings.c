/* Reads and checks the mission key `actions`. */
#include "action.h"

#include <ckit/actions.h>
#include <errno.h>
#include <float.h>
#include <string.h>
#include <unistd.h>

static void read_time_or_forever(ckit_mission *mission, const ckit_config *node, ckit_time *time)
{
    const char *text = ckit_config_text(node);
    if (text && strcmp(text, "forever") == 0)
        *time = CKIT_FOREVER;
    else if (text && *text && !ckit_parse_duration(text, time))
        ckit_mission_error(mission, node,
                           "found \"%s\", but expected a duration such as 250ms, 5s, 2m or 1h, or "
                           "forever",
                           text);
    else
        ckit_config_duration(mission, node, time);
}

static void read_offer(ckit_mission *mission, const ckit_config *node, ckit_offer_options *offer)
{
    if (ckit_config_number(mission, ckit_config_get(node, "price"), -DBL_MAX, &offer->price))
        offer->pricing = CKIT_PRICE_FIXED;
    const ckit_config *limit = ckit_config_get(node, "stop_limit");
    offer->stop_limit = CKIT_SECONDS(5);
    if (ckit_config_duration(mission, limit, &offer->stop_limit) && offer->stop_limit == 0)
        ckit_mission_error(mission, limit, "a stop limit must be more than 0, such as 100ms");
}

/* Only a warning: an earlier action may make the program, or the file be meant for elsewhere. */
static void check_program(ckit_mission *mission, const ckit_config *node)
{
    const char *name = ckit_config_name(mission, node);
    const char *path = name && strchr(name, '/') ? ckit_config_path(mission, node) : NULL;
    if (path && access(path, X_OK) != 0)
        ckit_mission_warning(mission, node, "cannot run %s: %s; the action will fail", path,
                             strerror(errno));
}

static void check_command(ckit_mission *mission, const action *read)
{
    static const char *const simulated[] = {"takes", "stops_in", "fails"};
    for (size_t i = 0; i < sizeof simulated / sizeof *simulated; i++) {
        const ckit_config *value = ckit_config_get(read->node, simulated[i]);
        if (value)
            ckit_mission_error(mission, value,
                               "`%s` is for a simulated action; remove it, or remove `run`",
                               simulated[i]);
    }
    if (ckit_config_kind_of(read->run) != CKIT_CONFIG_LIST || ckit_config_count(read->run) == 0) {
        ckit_mission_error(mission, read->run,
                           "`run` is a list of the program and its arguments, such as [./honk.sh, "
                           "twice]; for a shell, write [sh, -c, \"...\"]");
        return;
    }
    check_program(mission, ckit_config_item(read->run, 0));
    for (size_t i = 1; i < ckit_config_count(read->run); i++)
        if (!ckit_config_text(ckit_config_item(read->run, i)))
            ckit_mission_error(mission, ckit_config_item(read->run, i),
                               "an argument is text, and not a list or a map; put it in quotes");
}

static const ckit_term *read_pattern(ckit_mission *mission, action *read)
{
    const ckit_term *pattern = ckit_config_term(mission, read->pattern);
    if (!pattern)
        return NULL;
    if (ckit_kind_of(pattern) != CKIT_STRING && ckit_kind_of(pattern) != CKIT_COMPOUND) {
        ckit_mission_error(mission, read->pattern,
                           "\"%s\" is not a task; write a name, or a pattern such as douse(?place)",
                           ckit_config_text(read->pattern));
        return NULL;
    }
    size_t size = strlen(ckit_name(pattern)) + 1;
    char *name = ckit_mission_allocate(mission, size, 1);
    read->name = name ? memcpy(name, ckit_name(pattern), size) : NULL;
    ckit_mission_declare(mission, pattern);
    return pattern;
}

static void read_action(ckit_mission *mission, action *read)
{
    static const char *const keys[] = {"takes",      "stops_in", "fails",  "run", "price",
                                       "stop_limit", "tell",     "forget", "add", NULL};
    const ckit_config *node = read->node;
    const ckit_term *pattern = read_pattern(mission, read);
    if (!ckit_config_map(mission, node, keys))
        return;
    read_offer(mission, node, &read->offer);
    read_time_or_forever(mission, ckit_config_get(node, "takes"), &read->takes);
    read_time_or_forever(mission, ckit_config_get(node, "stops_in"), &read->stops_in);
    ckit_config_bool(mission, ckit_config_get(node, "fails"), &read->fails);
    read->run = ckit_config_get(node, "run");
    if (read->run)
        check_command(mission, read);
    if (pattern)
        ckit_config_changes(mission, node, pattern);
}

static void *check_actions(ckit_mission *mission, const ckit_config *value)
{
    if (!ckit_config_map(mission, value, NULL))
        return NULL;
    size_t count = ckit_config_count(value);
    action_set *set = ckit_mission_allocate(mission, 1, sizeof *set + count * sizeof(action));
    if (!set)
        return NULL;
    *set = (action_set){.mission = mission, .count = count};
    for (size_t i = 0; i < count; i++) {
        set->actions[i].pattern = ckit_config_key(value, i);
        set->actions[i].node = ckit_config_item(value, i);
        read_action(mission, &set->actions[i]);
    }
    return set;
}

const ckit_adapter *ckit_actions_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "actions",
        .level = CKIT_KEY_OF_ROLE,
        .check = check_actions,
        .create = actions_create_body,
    };
    return &adapter;
}
