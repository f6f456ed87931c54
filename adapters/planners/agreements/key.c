/* The mission key `agreements`. */
#include "party.h"
#include "planning/methods.h"
#include "planning/role.h"

typedef struct settings {
    const ckit_config *node;
    const char *peer;
    ckit_agreements_options options;
} settings;

static void *check(ckit_mission *mission, const ckit_config *value)
{
    static const char *const keys[] = {"with", "recipes", "via", "follows", "manual", NULL};
    ckit *kit = ckit_mission_kit(mission);
    key_declare(mission, ckit_parse(kit, PARTY_OFFERS));
    settings *read = ckit_mission_allocate(mission, 1, sizeof *read);
    if (!read || !ckit_config_map(mission, value, keys))
        return NULL;
    ckit_agreements_options *options = &read->options;
    read->node = value;
    read->peer = ckit_config_agent(mission, ckit_config_require(mission, value, "with"));
    options->via = ckit_config_agent(mission, ckit_config_get(value, "via"));
    options->recipes = ckit_config_path(mission, ckit_config_get(value, "recipes"));
    ckit_config_bool(mission, ckit_config_get(value, "follows"), &options->follows);
    ckit_config_bool(mission, ckit_config_get(value, "manual"), &options->manual);

    outline text = {kit, options->recipes, .report = pass_fault_on, .context = mission};
    if (options->recipes)
        recipes_read(&text);
    outline_free(&text);
    return read;
}

static ckit_status create(ckit_mission *mission, void *context, ckit_part *part)
{
    const settings *read = context;
    ckit_error error;
    const ckit_role *role =
        ckit_agreements_create(key_agent(part), read->peer, &read->options, &error);
    return key_conclude(mission, read->node, role, &error);
}

const ckit_adapter *ckit_agreements_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "agreements",
        .level = CKIT_KEY_OF_ROLE,
        .check = check,
        .create = create,
        .methods = PROTOCOL_METHODS,
    };
    return &adapter;
}
