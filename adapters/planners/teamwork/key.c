/* The mission key `teamwork`. It makes its agent a teammate and, if it has any keys, a leader. */
#include "leader.h"
#include "planning/methods.h"
#include "planning/role.h"

#include <string.h>

typedef struct settings {
    bool leads;
    const char *path; /* of the plans, which are read again in the kit that runs them */
    const ckit_config *node, *lenders;
    ckit_leader_options options;
    ckit_plan_fit fit;
} settings;

static void read_dial(ckit_mission *mission, const ckit_config *value, ckit_leader_options *options)
{
    const ckit_config *node = ckit_config_get(value, "commitment");
    const char *name = ckit_config_name(mission, node);
    const char *const known[] = {commitment_name(0), commitment_name(1), commitment_name(2)};
    if (name && !commitment_parse(name, &options->commitment))
        ckit_mission_unknown(mission, node, "commitment", name, known,
                             sizeof known / sizeof *known);
    int64_t depth = 1;
    ckit_config_int(mission, ckit_config_get(value, "depth"), 1, CKIT_MAX_BELIEF_DEPTH, &depth);
    options->depth = (uint32_t)depth;
}

static void read_fit(ckit_mission *mission, const ckit_config *node, ckit_plan_fit *fit)
{
    static const char *const keys[] = {"role", "help", "busy", NULL};
    *fit = DEFAULT_FIT;
    if (!ckit_config_map(mission, node, keys))
        return;
    ckit_config_number(mission, ckit_config_get(node, "role"), 0, &fit->role);
    ckit_config_number(mission, ckit_config_get(node, "help"), 0, &fit->help);
    ckit_config_number(mission, ckit_config_get(node, "busy"), 0, &fit->busy);
}

static void *check(ckit_mission *mission, const ckit_config *value)
{
    static const char *const keys[] = {"plans",    "commitment", "depth", "borrows_from",
                                       "patience", "fit",        NULL};
    ckit *kit = ckit_mission_kit(mission);
    settings *read = ckit_mission_allocate(mission, 1, sizeof *read);
    if (!read || !ckit_config_map(mission, value, keys))
        return NULL;
    read->node = value;
    read->leads = ckit_config_count(value) > 0;
    read_dial(mission, value, &read->options);
    read_fit(mission, ckit_config_get(value, "fit"), &read->fit);
    read->options.fit = &read->fit;
    key_read_period(mission, ckit_config_get(value, "patience"), &read->options.patience);
    const ckit_config *lenders = ckit_config_get(value, "borrows_from");
    read->lenders = ckit_config_list(mission, lenders) ? lenders : NULL;
    for (size_t i = 0; i < ckit_config_count(read->lenders); i++)
        ckit_config_agent(mission, ckit_config_item(lenders, i));

    read->path = ckit_config_path(mission, ckit_config_get(value, "plans"));
    const ckit_term *plans =
        read->path ? ckit_plans_load(kit, read->path, pass_fault_on, mission) : NULL;
    if (read->path && !plans) /* so that its tasks are not reported as well */
        ckit_mission_declare_anything(mission);
    if (read->leads)
        key_declare(mission, leader_offers(kit, plans, ckit_parse(kit, "?self")));
    return read;
}

/* A range of agents shares its settings, and may be in its own list of lenders. */
static const ckit_term *lenders_of(ckit *kit, const settings *read, const char *agent)
{
    builder names = {0};
    for (size_t i = 0; i < ckit_config_count(read->lenders); i++) {
        const char *name = ckit_config_text(ckit_config_item(read->lenders, i));
        if (strcmp(name, agent) != 0)
            builder_add(&names, ckit_string(kit, name));
    }
    return builder_finish(&names, kit, NULL);
}

static ckit_status create(ckit_mission *mission, void *context, ckit_part *part)
{
    const settings *read = context;
    ckit *kit = ckit_mission_kit(mission);
    ckit_agent *agent = key_agent(part);
    ckit_leader_options options = read->options;
    options.lenders = lenders_of(kit, read, ckit_agent_name(agent));
    const ckit_term *plans =
        read->path ? ckit_plans_load(kit, read->path, pass_fault_on, mission) : NULL;
    if (read->path && !plans)
        return CKIT_INVALID;
    ckit_error error;
    const ckit_role *role = ckit_teammate_create(agent, &error);
    if (role && read->leads)
        role = ckit_leader_create(agent, plans, &options, &error);
    return key_conclude(mission, read->node, role, &error);
}

const ckit_adapter *ckit_teamwork_adapter(void)
{
    static const ckit_adapter adapter = {
        .size = sizeof adapter,
        .key = "teamwork",
        .level = CKIT_KEY_OF_ROLE,
        .check = check,
        .create = create,
        .methods = PROTOCOL_METHODS,
    };
    return &adapter;
}
