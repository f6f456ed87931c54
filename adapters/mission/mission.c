/* A mission's life: load, start and free, and the keys at the top of its file. */
#include "model.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

/* ---- Memory ---- */

static void *or_report(ckit_mission *mission, void *memory)
{
    if (!memory)
        ckit_mission_no_memory(mission);
    return memory;
}

void *ckit_mission_allocate(ckit_mission *mission, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size)
        return or_report(mission, NULL);
    return or_report(mission,
                     mission_arena_take(&mission->arena, count * size, alignof(max_align_t)));
}

void *mission_add(ckit_mission *mission, struct array *array, size_t item_size)
{
    return or_report(mission, array_add(array, item_size));
}

char *mission_copy_text(ckit_mission *mission, const char *text, size_t length)
{
    char *copy = or_report(mission, mission_arena_take(&mission->arena, length + 1, 1));
    return copy ? memcpy(copy, text, length) : NULL;
}

void mission_drop_terms(ckit_mission *mission)
{
    mission_blame(mission, NULL, ckit_run(mission->kit, CKIT_FOREVER));
}

/* ---- Loading ---- */

/* A descriptor from before some of its functions were added has none of those. */
static const ckit_adapter *complete_adapter(ckit_mission *mission, const ckit_adapter *adapter)
{
    if (adapter->size >= sizeof *adapter)
        return adapter;
    ckit_adapter *whole = ckit_mission_allocate(mission, 1, sizeof *whole);
    return whole ? memcpy(whole, adapter, adapter->size) : NULL;
}

static bool check_adapters(ckit_mission *mission)
{
    ckit_mission_options *options = &mission->options;
    const ckit_adapter **all =
        ckit_mission_allocate(mission, options->adapter_count + 1, sizeof *all);
    for (size_t i = 0; all && i < options->adapter_count; i++) {
        const ckit_adapter *adapter = options->adapters[i];
        if (!adapter || adapter->size < offsetof(ckit_adapter, check_task) || !adapter->key ||
            !adapter->check)
            ckit_mission_error(mission, NULL, "adapter %zu needs its size, a key and a check", i);
        else
            all[i] = complete_adapter(mission, adapter);
    }
    options->adapters = all; /* only the descriptors outlive the load */
    return mission->reported[CKIT_ERROR] == 0 && !mission->out_of_memory;
}

/* The rest of a file in another format would only give errors that mislead. */
static bool check_version(ckit_mission *mission)
{
    const ckit_config *node = ckit_mission_config(mission, "ckit");
    int64_t version;
    if (!node || (node->kind == CKIT_CONFIG_INT && mission_scalar_int(node->text, &version) &&
                  version == FORMAT_VERSION))
        return true;
    return mission_expected(mission, node, "1, the format that this version of C-Kit reads");
}

static void check_lease(ckit_mission *mission, const ckit_config *node)
{
    if (mission_read_period(mission, node, &mission->lease) &&
        (mission->lease < CKIT_MIN_LEASE || mission->lease > CKIT_MAX_LEASE))
        mission_expected(mission, node, "a lease from 1ms to a year");
}

static bool check_top_level(ckit_mission *mission)
{
    static const char *const own_keys[] = {"ckit",  "until",   "patience", "lease",  "gone_after",
                                           "merge", "network", "agents",   "script", NULL};
    if (mission->root.kind != CKIT_CONFIG_MAP)
        return mission_expected(mission, &mission->root, "a mission: a map with the key `agents`");
    const char **keys = mission_list_keys(mission, own_keys, CKIT_KEY_OF_MISSION);
    if (!keys || !check_version(mission) || !ckit_config_map(mission, &mission->root, keys))
        return false;
    check_lease(mission, ckit_mission_config(mission, "lease"));
    mission_read_period(mission, ckit_mission_config(mission, "gone_after"), &mission->gone_after);
    mission_read_period(mission, ckit_mission_config(mission, "patience"), &mission->patience);
    ckit_config_duration(mission, ckit_mission_config(mission, "until"), &mission->until);
    mission_check_merges(mission, ckit_mission_config(mission, "merge"));
    mission_check_plugs(mission, &mission->root, CKIT_KEY_OF_MISSION, &mission->plugs);
    return true;
}

static void check(ckit_mission *mission)
{
    if (!check_top_level(mission) ||
        !mission_read_roster(mission, ckit_config_require(mission, &mission->root, "agents")))
        return;
    mission_read_script(mission, ckit_mission_config(mission, "script"));
    mission_check_hierarchy(mission);
    mission_check_definitions(mission);
    mission_check_own_host(mission);
    mission_check_script(mission);
    mission_check_faults(mission);
    mission_check_network(mission, ckit_mission_config(mission, "network"));
    mission_check_supply(mission);
    for (const mission_plug *plug = mission->plugs; plug; plug = plug->next)
        if (plug->settings && plug->adapter->check_agents)
            plug->adapter->check_agents(mission, plug->settings);
}

static void check_in_scratch_kit(ckit_mission *mission)
{
    mission->kit = or_report(mission, ckit_sim_create(NULL));
    if (mission->kit)
        check(mission);
    free(mission->offers.items);
    free(mission->demands.items);
    ckit_destroy(mission->kit);
    mission->kit = NULL;
}

static bool keep_path(ckit_mission *mission)
{
    const char *path = mission->path, *slash = strrchr(path, '/');
    const char *copy = mission_copy_text(mission, path, strlen(path));
    mission->path = copy ? copy : path;
    mission->folder = slash ? mission_copy_text(mission, path, (size_t)(slash + 1 - path)) : "./";
    return !mission->out_of_memory;
}

static ckit_status load(ckit_mission *mission)
{
    size_t length = 0;
    bool ready = keep_path(mission) && check_adapters(mission);
    char *text = ready ? mission_read_source(mission, &length) : NULL;
    bool built = text && mission_build_tree(mission, text, length);
    free(text);
    if (built)
        check_in_scratch_kit(mission);
    mission->stage = MISSION_LOADED;
    mission_deliver_diagnostics(mission);
    if (mission->out_of_memory)
        return CKIT_NO_MEMORY;
    return mission->reported[CKIT_ERROR] ? CKIT_INVALID : CKIT_OK;
}

ckit_mission *ckit_mission_load(const char *path, const ckit_mission_options *options,
                                ckit_status *status)
{
    ckit_mission blank = {.path = path, .until = CKIT_FOREVER};
    if (options)
        blank.options = *options;
    ckit_mission *mission = or_report(&blank, malloc(sizeof *mission));
    if (mission)
        *mission = blank;
    ckit_status outcome = mission ? load(mission) : CKIT_NO_MEMORY;
    if (status)
        *status = outcome;
    if (outcome == CKIT_OK)
        return mission;
    ckit_mission_free(mission);
    return NULL;
}

/* ---- Running ---- */

static ckit_status start_plugs(ckit_mission *mission)
{
    ckit_status status = CKIT_OK;
    for (const mission_plug *plug = mission->plugs; status == CKIT_OK && plug; plug = plug->next)
        status = mission_create_plug(mission, plug, NULL);
    return status;
}

static ckit_status start_organisation(ckit_mission *mission)
{
    ckit_status status = mission_start_hierarchy(mission, NULL);
    return status == CKIT_OK ? mission_start_agents(mission, NULL) : status;
}

void ckit_mission_vary(ckit_mission *mission, const ckit_variation *variation)
{
    mission->variation = *variation;
}

ckit_status ckit_mission_start(ckit_mission *mission, ckit *kit)
{
    static ckit_status (*const steps[])(ckit_mission *) = {
        mission_start_network, mission_set_merges,   start_plugs,
        start_organisation,    mission_start_script,
    };
    if (!kit || mission->stage != MISSION_LOADED) {
        ckit_mission_error(mission, NULL, "a mission starts once, in a kit; load it again");
        return CKIT_INVALID;
    }
    mission->stage = MISSION_STARTED;
    mission->kit = kit;
    ckit_status status = CKIT_OK;
    for (size_t i = 0; status == CKIT_OK && i < COUNT_OF(steps); i++)
        status = steps[i](mission);
    return mission->out_of_memory ? CKIT_NO_MEMORY : status;
}

void ckit_mission_free(ckit_mission *mission)
{
    if (!mission)
        return;
    mission_destroy_plugs(mission);
    mission_free_routes(mission);
    free(mission->diagnostics.items);
    free(mission->merges.items);
    free(mission->script.items);
    free(mission->faults.items);
    free(mission->hosts.items);
    free(mission->agents.items);
    free(mission->names.items);
    free(mission->memberships.items);
    mission_arena_free(&mission->arena);
    free(mission);
}

/* ---- What a mission holds ---- */

ckit_options ckit_mission_kit_options(const ckit_mission *mission)
{
    return (ckit_options){
        .patience = mission->patience,
        .lease = mission->lease || !mission->fallible ? mission->lease : CKIT_DEFAULT_LEASE,
        .gone_after = mission->gone_after,
    };
}

ckit_time ckit_mission_until(const ckit_mission *mission)
{
    return mission->until;
}

size_t ckit_mission_agent_count(const ckit_mission *mission)
{
    return mission->agents.count;
}

const char *ckit_mission_agent_name(const ckit_mission *mission, size_t index)
{
    return index < mission->agents.count ? mission_agent_at(mission, index)->name : NULL;
}

const char *ckit_mission_agent_host(const ckit_mission *mission, size_t index)
{
    return index < mission->agents.count ? mission_agent_at(mission, index)->host : NULL;
}

bool ckit_mission_membership(const ckit_mission *mission, size_t index, ckit_membership *membership)
{
    if (index >= mission->memberships.count)
        return false;
    const mission_membership *link = (mission_membership *)mission->memberships.items + index;
    *membership =
        (ckit_membership){.group = link->group, .member = link->member, .later = link->later};
    return true;
}

ckit *ckit_mission_kit(const ckit_mission *mission)
{
    return mission->kit;
}

const char *ckit_mission_folder(const ckit_mission *mission)
{
    return mission->folder;
}

const char *ckit_mission_host(const ckit_mission *mission)
{
    return mission->options.host;
}

uint64_t ckit_mission_seed(const ckit_mission *mission)
{
    return mission->options.seed;
}

const ckit_config *ckit_mission_config(const ckit_mission *mission, const char *key)
{
    return ckit_config_get(&mission->root, key);
}
