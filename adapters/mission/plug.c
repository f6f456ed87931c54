/* Hands each adapter its key: to check, to create, to sum up and to destroy. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

const char **mission_list_keys(ckit_mission *mission, const char *const *keys, ckit_key_level level)
{
    size_t count = 0;
    while (keys[count])
        count++;
    const ckit_mission_options *options = &mission->options;
    const char **all =
        ckit_mission_allocate(mission, count + options->adapter_count + 1, sizeof *all);
    if (!all)
        return NULL;
    memcpy(all, keys, count * sizeof *all);
    for (size_t i = 0; i < options->adapter_count; i++) {
        const ckit_adapter *adapter = options->adapters[i];
        if (adapter->level != level)
            continue;
        if (mission_is_listed(all, adapter->key))
            ckit_mission_error(mission, NULL, "an adapter's key \"%s\" is taken; give it another",
                               adapter->key);
        all[count++] = adapter->key;
    }
    return all;
}

static mission_plug *check_plug(ckit_mission *mission, const ckit_adapter *adapter,
                                const ckit_config *node)
{
    mission_plug *plug = ckit_mission_allocate(mission, 1, sizeof *plug);
    if (!plug)
        return NULL;
    mission->checked_adapter = adapter;
    *plug = (mission_plug){.adapter = adapter, .node = node, .earlier = mission->last_plug};
    plug->settings = adapter->check(mission, node);
    mission->checked_adapter = NULL;
    mission->last_plug = plug;
    if (!plug->settings && mission->reported[CKIT_ERROR] == 0)
        ckit_mission_error(mission, node, "the adapter for \"%s\" refused this value",
                           adapter->key);
    return plug;
}

static void refuse_planner(ckit_mission *mission, const ckit_config *map)
{
    const char **kinds = mission_list_keys(mission, (const char *[]){NULL}, CKIT_KEY_OF_PLANNER);
    if (!kinds || !kinds[0])
        ckit_mission_error(mission, map, "this program was built with no kind of planner");
    else if (ckit_config_kind_of(map) != CKIT_CONFIG_MAP || map->count == 0)
        mission_expected(mission, map, "a planner, such as {run: [python3, lead.py]}");
    else
        ckit_config_map(mission, map, kinds);
}

mission_plug *mission_check_planner(ckit_mission *mission, const ckit_config *map)
{
    const ckit_adapter *kind = NULL;
    for (size_t i = 0; i < mission->options.adapter_count; i++) {
        const ckit_adapter *adapter = mission->options.adapters[i];
        const ckit_config *node = ckit_config_get(map, adapter->key);
        if (adapter->level != CKIT_KEY_OF_PLANNER || !node)
            continue;
        if (kind) {
            ckit_mission_error(mission, node,
                               "a planner is of one kind, and this has both \"%s\" and \"%s\"; put "
                               "one in a role of its own",
                               kind->key, adapter->key);
            return NULL;
        }
        kind = adapter;
    }
    if (!kind)
        refuse_planner(mission, map);
    return kind ? check_plug(mission, kind, map) : NULL;
}

void mission_check_plugs(ckit_mission *mission, const ckit_config *map, ckit_key_level level,
                         mission_plug **plugs)
{
    for (size_t i = 0; i < mission->options.adapter_count; i++) {
        const ckit_adapter *adapter = mission->options.adapters[i];
        const ckit_config *node = ckit_config_get(map, adapter->key);
        if (adapter->level != level || !node)
            continue;
        *plugs = check_plug(mission, adapter, node);
        if (*plugs)
            plugs = &(*plugs)->next;
    }
}

ckit_status mission_create_plug(ckit_mission *mission, const mission_plug *plug, ckit_part *part)
{
    if (!plug->adapter->create)
        return CKIT_OK;
    size_t errors = mission->reported[CKIT_ERROR];
    ckit_status status = plug->adapter->create(mission, plug->settings, part);
    if (mission->reported[CKIT_ERROR] == errors)
        return mission_blame(mission, plug->node, status);
    return status == CKIT_OK ? CKIT_INVALID : status;
}

void mission_destroy_plugs(ckit_mission *mission)
{
    for (const mission_plug *plug = mission->last_plug; plug; plug = plug->earlier)
        if (plug->settings && plug->adapter->destroy)
            plug->adapter->destroy(plug->settings);
}

const ckit_adapter *ckit_mission_adapter(const ckit_mission *mission, size_t index)
{
    return index < mission->options.adapter_count ? mission->options.adapters[index] : NULL;
}

void *ckit_mission_settings(const ckit_mission *mission, const char *key)
{
    for (const mission_plug *plug = mission->plugs; plug; plug = plug->next)
        if (strcmp(plug->adapter->key, key) == 0)
            return plug->settings;
    return NULL;
}

const ckit_term *ckit_mission_summary(ckit_mission *mission)
{
    struct array fields = {0};
    bool whole = mission->stage == MISSION_STARTED;
    for (const mission_plug *plug = mission->plugs; plug && whole; plug = plug->next) {
        if (!plug->adapter->summary)
            continue;
        const ckit_term *record = plug->adapter->summary(mission, plug->settings);
        const ckit_term **field = mission_add(mission, &fields, sizeof *field);
        whole = record && field;
        if (whole)
            *field = ckit_compound(mission->kit, plug->adapter->key, 1, &record);
    }
    const ckit_term *summary = whole ? ckit_list(mission->kit, fields.count, fields.items) : NULL;
    free(fields.items);
    return summary;
}
