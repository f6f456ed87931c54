/* Giving an agent one of these planners' roles, from C or from a mission's key. */
#include "role.h"

#include <string.h>

enum { PATH_BYTES_SHOWN = 80 };

ckit_role *role_open(ckit_agent *agent, const ckit_role_options *options, const ckit_term *patterns,
                     ckit_error *error)
{
    ckit_role *role = patterns ? ckit_role_create(agent, options) : NULL;
    if (!role) {
        refuse_as_kit(error, ckit_agent_kit(agent));
        options->table->destroy(options->context);
        return NULL;
    }
    for (size_t i = 0; i < count_of(patterns); i++)
        if (ckit_offer(role, item(patterns, i), NULL) != CKIT_OK)
            return role_abandon(role, error);
    return role;
}

ckit_role *role_abandon(ckit_role *role, ckit_error *error)
{
    refuse_as_kit(error, ckit_role_kit(role));
    ckit_role_destroy(role);
    return NULL;
}

void key_declare(ckit_mission *mission, const ckit_term *patterns)
{
    for (size_t i = 0; i < count_of(patterns); i++)
        ckit_mission_declare(mission, item(patterns, i));
}

void key_read_period(ckit_mission *mission, const ckit_config *node, ckit_time *period)
{
    if (ckit_config_duration(mission, node, period) && *period == 0)
        ckit_mission_error(mission, node, "this time must be more than 0, such as 30s");
}

ckit_agent *key_agent(const ckit_part *part)
{
    return ckit_role_agent(ckit_part_role(part));
}

ckit_status key_conclude(ckit_mission *mission, const ckit_config *node, const ckit_role *role,
                         const ckit_error *error)
{
    if (role)
        return CKIT_OK;
    ckit_mission_error(mission, node, "%s", error->message);
    return error->status;
}

void keep_first_fault(const ckit_diagnostic *fault, void *error)
{
    if (((ckit_error *)error)->status != CKIT_OK)
        return;
    const char *file = fault->file; /* a long path must leave room for the cause */
    while (strlen(file) > PATH_BYTES_SHOWN || !starts_character(*file))
        file++;
    const char *cut = file == fault->file ? "" : "...";
    if (fault->line)
        refuse(error, CKIT_SYNTAX, "%s%s:%u:%u: %s", cut, file, fault->line, fault->column,
               fault->message);
    else
        refuse(error, CKIT_INVALID, "%s%s: %s", cut, file, fault->message);
}

void pass_fault_on(const ckit_diagnostic *fault, void *mission)
{
    ckit_mission_report(mission, fault);
}
