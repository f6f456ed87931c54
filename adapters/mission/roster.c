/* The names of a mission's agents, one by one or as ranges such as R1..R8. */
#include "model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 18, MAX_STEM_BYTES = 200, RANGE_NAME_SIZE = MAX_STEM_BYTES + MAX_DIGITS + 1 };

/* ---- Ranges ---- */

typedef struct name_range {
    const char *stem; /* a name that is no range is all stem, and has no digits */
    int stem_length, digits;
    uint64_t first, count;
} name_range;

/* Splits "R08" into "R" and 8. */
static bool read_numbered(const char *text, size_t length, name_range *name)
{
    size_t stem_length = length;
    while (stem_length > 0 && text[stem_length - 1] >= '0' && text[stem_length - 1] <= '9')
        stem_length--;
    size_t digits = length - stem_length;
    if (digits == 0 || digits > MAX_DIGITS || stem_length > MAX_STEM_BYTES)
        return false;
    *name = (name_range){text, (int)stem_length, (int)digits,
                         strtoull(text + stem_length, NULL, 10), 1};
    return true;
}

static const char *name_in(const name_range *range, uint64_t index, char buffer[RANGE_NAME_SIZE])
{
    if (range->digits == 0)
        return range->stem;
    snprintf(buffer, RANGE_NAME_SIZE, "%.*s%0*" PRIu64, range->stem_length, range->stem,
             range->digits, range->first + index);
    return buffer;
}

static bool read_range(ckit_mission *mission, const ckit_config *node, name_range *range)
{
    const char *text = ckit_config_name(mission, node);
    if (!text)
        return false;
    const char *dots = strstr(text, "..");
    *range = (name_range){.stem = text, .count = 1};
    if (!dots)
        return true;
    name_range last;
    char buffer[RANGE_NAME_SIZE];
    if (read_numbered(text, (size_t)(dots - text), range) &&
        read_numbered(dots + 2, strlen(dots + 2), &last) && last.first >= range->first &&
        strcmp(name_in(range, last.first - range->first, buffer), dots + 2) == 0) {
        range->count = last.first - range->first + 1;
        return true;
    }
    ckit_mission_error(mission, node,
                       "\"%s\" is not a range; write one stem with rising numbers, as in R1..R8 or "
                       "R01..R12",
                       text);
    return false;
}

/* ---- Defining ---- */

static size_t count_values(const ckit_config *node)
{
    if (ckit_config_text(node))
        return mission_scalar_weight(strlen(node->text));
    size_t count = 1, items = node->kind == CKIT_CONFIG_MAP ? 2 * node->count : node->count;
    for (size_t i = 0; i < items; i++)
        count += count_values(&node->items[i]);
    return count;
}

/* Reads every range before any is written out, so that too many agents are refused at once. */
static bool measure(ckit_mission *mission, const ckit_config *map, name_range *ranges)
{
    uint64_t agents = 0, copies = 0;
    for (size_t i = 0; i < map->count; i++) {
        const ckit_config *key = ckit_config_key(map, i);
        if (!read_range(mission, key, &ranges[i]))
            ranges[i].count = 0;
        agents += ranges[i].count;
        if (agents > CKIT_MAX_MISSION_AGENTS) {
            ckit_mission_error(mission, key, "this passes the limit of %d agents",
                               CKIT_MAX_MISSION_AGENTS);
            return false;
        }
        copies += ranges[i].count * count_values(ckit_config_item(map, i));
        if (copies > CKIT_MAX_MISSION_COPIES) {
            ckit_mission_error(mission, key, "written out, the agents pass the limit of %d values",
                               CKIT_MAX_MISSION_COPIES);
            return false;
        }
    }
    return true;
}

static bool add_agents(ckit_mission *mission, mission_definition *definition,
                       const name_range *range)
{
    definition->first_agent = mission->agents.count;
    definition->agent_count = range->count;
    for (uint64_t i = 0; i < range->count; i++) {
        char buffer[RANGE_NAME_SIZE];
        const char *name = name_in(range, i, buffer);
        if (name == buffer)
            name = mission_copy_text(mission, buffer, strlen(buffer));
        mission_agent *agent = name ? mission_add(mission, &mission->agents, sizeof *agent) : NULL;
        if (!agent)
            return false;
        *agent = (mission_agent){.name = name, .definition = definition};
    }
    return true;
}

typedef struct indexed_name {
    const char *name;
    mission_agent *agent;
} indexed_name;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const indexed_name *)a)->name, ((const indexed_name *)b)->name);
}

static int by_name_and_place(const void *a, const void *b)
{
    int order = by_name(a, b);
    return order ? order
                 : ORDER_OF(((const indexed_name *)a)->agent, ((const indexed_name *)b)->agent);
}

/* Two ranges that overlap are one mistake. */
static void check_unique(ckit_mission *mission)
{
    const indexed_name *names = mission->names.items;
    uint32_t reported_line = 0;
    for (size_t i = 1; i < mission->names.count; i++) {
        const mission_definition *first = names[i - 1].agent->definition;
        const ckit_config *key = names[i].agent->definition->key;
        if (key->line == reported_line || by_name(&names[i - 1], &names[i]) != 0)
            continue;
        reported_line = key->line;
        ckit_mission_error(mission, key,
                           "agent \"%s\" is already defined by %s on line %u; define it once",
                           names[i].name, first->key->text, first->key->line);
    }
}

static bool index_names(ckit_mission *mission)
{
    for (size_t i = 0; i < mission->agents.count; i++) {
        indexed_name *entry = mission_add(mission, &mission->names, sizeof *entry);
        if (!entry)
            return false;
        entry->agent = mission_agent_at(mission, i);
        entry->name = entry->agent->name;
    }
    array_sort(&mission->names, sizeof(indexed_name), by_name_and_place);
    check_unique(mission);
    return true;
}

bool mission_read_roster(ckit_mission *mission, const ckit_config *node)
{
    if (ckit_config_kind_of(node) != CKIT_CONFIG_MAP)
        return mission_expected(mission, node, "a map from each agent's name to its keys");
    size_t count = node->count;
    name_range *ranges = ckit_mission_allocate(mission, count, sizeof *ranges);
    mission_definition *definitions = ckit_mission_allocate(mission, count, sizeof *definitions);
    if (!ranges || !definitions || !measure(mission, node, ranges))
        return false;
    mission->definitions = definitions;
    mission->definition_count = count;
    for (size_t i = 0; i < count; i++) {
        definitions[i].key = ckit_config_key(node, i);
        definitions[i].node = ckit_config_item(node, i);
        if (!add_agents(mission, &definitions[i], &ranges[i]))
            return false;
    }
    return index_names(mission);
}

/* ---- Referring ---- */

mission_agent *mission_find_agent(const ckit_mission *mission, const char *name)
{
    const indexed_name *found =
        array_find(&mission->names, &(indexed_name){.name = name}, sizeof *found, by_name);
    return found ? found->agent : NULL;
}

static const char *agent_name(const void *agents, size_t index)
{
    return ((const mission_agent *)agents)[index].name;
}

static mission_agent *require_agent(ckit_mission *mission, const ckit_config *node,
                                    const char *name)
{
    mission_agent *agent = mission_find_agent(mission, name);
    if (agent)
        return agent;
    const char *nearest = name == node->text
                              ? mission_nearest(mission, name, agent_name, mission->agents.items,
                                                mission->agents.count)
                              : NULL;
    if (nearest)
        ckit_mission_error(mission, node, "unknown agent \"%s\"; did you mean \"%s\"?", name,
                           nearest);
    else
        ckit_mission_error(mission, node, "unknown agent \"%s\"; define it under `agents`", name);
    return NULL;
}

mission_agent *mission_read_agent(ckit_mission *mission, const ckit_config *node)
{
    const char *name = ckit_config_name(mission, node);
    return name ? require_agent(mission, node, name) : NULL;
}

const char *ckit_config_agent(ckit_mission *mission, const ckit_config *node)
{
    const mission_agent *agent = mission_read_agent(mission, node);
    return agent ? agent->name : NULL;
}

bool mission_count_references(ckit_mission *mission, const ckit_config *node, uint64_t count)
{
    if (mission->references > CKIT_MAX_MISSION_REFERENCES)
        return false;
    mission->references += count;
    if (mission->references <= CKIT_MAX_MISSION_REFERENCES)
        return true;
    ckit_mission_error(mission, node,
                       "this passes the limit of %d agents named in `members` and in the script",
                       CKIT_MAX_MISSION_REFERENCES);
    return false;
}

void mission_read_agents(ckit_mission *mission, const ckit_config *node, struct array *indices)
{
    name_range range;
    if (!read_range(mission, node, &range) || !mission_count_references(mission, node, range.count))
        return;
    for (uint64_t i = 0; i < range.count; i++) {
        char buffer[RANGE_NAME_SIZE];
        const mission_agent *agent = require_agent(mission, node, name_in(&range, i, buffer));
        uint32_t *index = agent ? mission_add(mission, indices, sizeof *index) : NULL;
        if (!index)
            return;
        *index = agent - mission_agent_at(mission, 0);
    }
}
