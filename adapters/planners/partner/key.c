/* The mission key `partner`. */
#include "partner.h"
#include "planning/methods.h"
#include "planning/role.h"

typedef struct settings {
    const ckit_config *node;
    const char *person;
    ckit_partner_options options;
} settings;

static void *check(ckit_mission *mission, const ckit_config *value)
{
    static const char *const keys[] = {"person",   "strategies", "domain", "via",
                                       "patience", "time_limit", NULL};
    ckit *kit = ckit_mission_kit(mission);
    key_declare(mission, ckit_parse(kit, PARTNER_OFFERS));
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
    key_read_period(mission, ckit_config_get(value, "patience"), &options->patience);
    key_read_period(mission, ckit_config_get(value, "time_limit"), &options->time_limit);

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
    const ckit_role *role =
        ckit_partner_create(key_agent(part), read->person, &read->options, &error);
    return key_conclude(mission, read->node, role, &error);
}

const ckit_adapter *ckit_partner_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "partner",
        .level = CKIT_KEY_OF_ROLE,
        .check = check,
        .create = create,
        .methods = PROTOCOL_METHODS,
    };
    return &adapter;
}
