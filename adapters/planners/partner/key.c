/* The mission key `partner`. */
#include "partner.h"

typedef struct settings {
    const ckit_config *node;
    const char *person;
    ckit_partner_options options;
} settings;

static void read_time(ckit_mission *mission, const ckit_config *node, ckit_time *time)
{
    if (ckit_config_duration(mission, node, time) && *time == 0)
        ckit_mission_error(mission, node, "this time must be more than 0, such as 1s");
}

static void *check(ckit_mission *mission, const ckit_config *value)
{
    static const char *const keys[] = {"person",   "strategies", "domain", "via",
                                       "patience", "time_limit", NULL};
    ckit *kit = ckit_mission_kit(mission);
    ckit_mission_declare(mission, ckit_parse(kit, "assist(_)"));
    settings *read = ckit_mission_allocate(mission, 1, sizeof *read);
    if (!read || !ckit_config_map(mission, value, keys))
        return NULL;
    ckit_partner_options *options = &read->options;
    read->node = value;
    read->person = ckit_config_agent(mission, ckit_config_require(mission, value, "person"));
    options->strategies =
        ckit_config_path(mission, ckit_config_require(mission, value, "strategies"));
    options->domain = ckit_config_path(mission, ckit_config_require(mission, value, "domain"));
    options->via = ckit_config_agent(mission, ckit_config_get(value, "via"));
    read_time(mission, ckit_config_get(value, "patience"), &options->patience);
    read_time(mission, ckit_config_get(value, "time_limit"), &options->time_limit);

    /* A range of agents shares this check, so "self" stands in for the name. */
    library known = {.text = {.kit = kit, .report = pass_fault_on, .context = mission}};
    if (options->strategies && options->domain && read->person)
        library_read(&known, options, "self", read->person);
    library_free(&known);
    return read;
}

static ckit_status create(ckit_mission *mission, void *context, ckit_part *part)
{
    const settings *read = context;
    ckit_error error;
    if (!ckit_partner_create(ckit_role_agent(ckit_part_role(part)), read->person, &read->options,
                             &error))
        ckit_mission_error(mission, read->node, "%s", error.message);
    return error.status;
}

const ckit_adapter *ckit_partner_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "partner",
        .level = CKIT_KEY_OF_ROLE,
        .check = check,
        .create = create,
#ifdef PARTNER_WITH_METHODS
        .methods = partner_methods,
#endif
    };
    return &adapter;
}
