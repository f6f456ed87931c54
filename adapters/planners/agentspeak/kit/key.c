/* The kind of planner `agentspeak`, in a mission file. */
#include "kit/convert.h"
#include "kit/offers.h"
#include "kit/role.h"
#include "syntax/survey.h"

#include <string.h>

#define MAX_SLOTS 1000000

struct settings {
    ckit_mission *mission;
    const ckit_config *text;
    ckit_agentspeak_program *program;
    ckit_agentspeak_options options;
};

typedef const char *(*text_reader)(ckit_mission *mission, const ckit_config *node);

/* A NULL-terminated list; NULL if the key is absent. */
static const char **read_list(ckit_mission *mission, const ckit_config *list, text_reader read)
{
    if (!list || !ckit_config_list(mission, list))
        return NULL;
    const char **items = ckit_mission_allocate(mission, ckit_config_count(list) + 1, sizeof *items);
    for (size_t i = 0; items && i < ckit_config_count(list); i++)
        items[i] = read(mission, ckit_config_item(list, i));
    return items;
}

static uint32_t read_count(ckit_mission *mission, const ckit_config *map, const char *key,
                           int64_t most)
{
    int64_t count = 0;
    ckit_config_int(mission, ckit_config_get(map, key), 1, most, &count);
    return (uint32_t)count;
}

static ckit_agentspeak_commitment read_commitment(ckit_mission *mission, const ckit_config *node)
{
    static const char *const names[] = {"blind", "single-minded", "open-minded"};
    const size_t count = sizeof names / sizeof *names;
    const char *name = ckit_config_name(mission, node);
    for (size_t i = 0; name && i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return (ckit_agentspeak_commitment)i;
    if (name)
        ckit_mission_unknown(mission, node, "commitment", name, names, count);
    return CKIT_AGENTSPEAK_BLIND;
}

static void read_options(ckit_mission *mission, const ckit_config *map,
                         ckit_agentspeak_options *options)
{
    options->slots = read_count(mission, map, "slots", MAX_SLOTS);
    options->commitment = read_commitment(mission, ckit_config_get(map, "commitment"));
    ckit_config_duration(mission, ckit_config_get(map, "reconsider"), &options->reconsider);
    options->seed = ckit_mission_seed(mission);
    options->offers = read_list(mission, ckit_config_get(map, "offers"), ckit_config_name);
    options->max_depth = read_count(mission, map, "max_depth", INT32_MAX);
    options->max_intentions = read_count(mission, map, "max_intentions", INT32_MAX);
    options->max_effort = read_count(mission, map, "max_effort", INT32_MAX);
}

static void pass_on(const ckit_diagnostic *diagnostic, void *context)
{
    const struct settings *settings = context;
    if (strcmp(diagnostic->file, CKIT_AGENTSPEAK_TEXT) != 0)
        ckit_mission_report(settings->mission, diagnostic);
    else if (diagnostic->severity == CKIT_ERROR)
        ckit_mission_error(settings->mission, settings->text, "%s", diagnostic->message);
    else
        ckit_mission_warning(settings->mission, settings->text, "%s", diagnostic->message);
}

/* Declares what the plans offer, within `allowed` unless that is NULL. False if that is nothing. */
static bool declare_within(const struct settings *settings, const char *allowed)
{
    ckit *kit = ckit_mission_kit(settings->mission);
    bool any = false;
    for (const struct clause *each = settings->program->clauses; each; each = each->next) {
        term *goal = offered_goal(each);
        const ckit_term *pattern = goal ? pattern_to_kit(kit, goal) : NULL;
        if (allowed)
            pattern = narrow_offer(kit, pattern, allowed);
        if (pattern)
            ckit_mission_declare(settings->mission, pattern);
        any |= pattern != NULL;
    }
    return any;
}

static void declare_offers(const struct settings *settings, const ckit_config *list)
{
    const char *const *allowed = settings->options.offers;
    if (!allowed)
        declare_within(settings, NULL);
    for (size_t i = 0; allowed && allowed[i]; i++)
        if (!declare_within(settings, allowed[i]))
            ckit_mission_error(settings->mission, ckit_config_item(list, i),
                               "the program has no plan +!%s; give the name of a goal, or a "
                               "pattern such as deliver(?parcel)",
                               allowed[i]);
}

struct uses {
    ckit_mission *mission;
    const ckit_config *node;
    ckit_agentspeak_program *program;
};

static void declare_use(void *context, enum use use, const term *used)
{
    const struct uses *uses = context;
    if (use == USE_ACTION)
        ckit_mission_declare_use(uses->mission, uses->node,
                                 pattern_to_kit(ckit_mission_kit(uses->mission), (term *)used));
}

static void declare_uses(void *context)
{
    struct uses *uses = context;
    const struct survey survey = {&uses->program->heap, declare_use, uses};
    for (const struct clause *each = uses->program->clauses; each; each = each->next)
        survey_clause(&survey, each->stencil.term);
}

static void *check(ckit_mission *mission, const ckit_config *map)
{
    static const char *const keys[] = {"agentspeak",     "text",       "path",       "offers",
                                       "slots",          "commitment", "reconsider", "max_depth",
                                       "max_intentions", "max_effort", NULL};
    struct settings *settings = ckit_mission_allocate(mission, 1, sizeof *settings);
    ckit_config_map(mission, map, keys);
    const char *path = ckit_config_path(mission, ckit_config_get(map, "agentspeak"));
    if (!settings || !path)
        return NULL;
    settings->mission = mission;
    settings->text = ckit_config_get(map, "text");
    read_options(mission, map, &settings->options);
    ckit_agentspeak_load_options options = {
        .text = ckit_config_name(mission, settings->text),
        .path = read_list(mission, ckit_config_get(map, "path"), ckit_config_path),
        .report = pass_on,
        .context = settings,
    };
    ckit_status status;
    settings->program = ckit_agentspeak_load(path, &options, &status);
    if (status == CKIT_NO_MEMORY)
        ckit_mission_no_memory(mission);
    if (!settings->program) {
        ckit_mission_declare_anything(mission);
        return NULL;
    }
    declare_offers(settings, ckit_config_get(map, "offers"));
    /* Loading has made the same walk, so it cannot be too deep. */
    heap_try(&settings->program->heap, declare_uses,
             &(struct uses){mission, ckit_config_get(map, "agentspeak"), settings->program});
    return settings;
}

static const char **list_agents(ckit_mission *mission)
{
    size_t count = ckit_mission_agent_count(mission);
    const char **names = ckit_mission_allocate(mission, count + 1, sizeof *names);
    for (size_t i = 0; names && i < count; i++)
        names[i] = ckit_mission_agent_name(mission, i);
    return names;
}

static ckit_status create(ckit_mission *mission, void *context, ckit_part *part)
{
    struct settings *settings = context;
    if (!settings->options.agents)
        settings->options.agents = list_agents(mission);
    struct mind *mind =
        settings->options.agents ? mind_create(settings->program, &settings->options) : NULL;
    if (!mind) {
        ckit_mission_no_memory(mission);
        return CKIT_NO_MEMORY;
    }
    ckit_role *role = ckit_part_role(part);
    ckit_part_plug(part, &mind_role_table, mind);
    ckit_status status = role_attach(mind, role, part);
    return status || !mind->options.slots ? status : ckit_role_set_slots(role, mind->options.slots);
}

static void destroy(void *settings)
{
    ckit_agentspeak_free(((struct settings *)settings)->program);
}

const ckit_adapter *ckit_agentspeak_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "agentspeak",
        .level = CKIT_KEY_OF_PLANNER,
        .check = check,
        .create = create,
        .destroy = destroy,
    };
    return &adapter;
}
