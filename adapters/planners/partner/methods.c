/* The protocol's method `partner`, which gives the caller's agent the role. Files come as text. */
#include "partner.h"

#include "planning/parameters.h"

static ckit_time time_parameter(ckit_call *call, const char *name, ckit_error *error)
{
    const ckit_term *value = ckit_call_value(call, name);
    ckit *kit = ckit_agent_kit(agent_calling(call));
    ckit_time time = 0;
    if (value &&
        (!ckit_parse_duration(*word(value) ? word(value) : ckit_text(kit, value), &time) || !time))
        refuse(error, CKIT_INVALID, "%s: expected seconds, more than 0", name);
    return time;
}

static void become_partner(ckit_call *call)
{
    ckit_error error = {0};
    const char *person = text_parameter(call, "person", &error);
    ckit_partner_options options = {.strategies_text = text_parameter(call, "strategies", &error),
                                    .domain_text = text_parameter(call, "domain", &error),
                                    .via = text_parameter(call, "via", &error),
                                    .patience = time_parameter(call, "patience", &error),
                                    .time_limit = time_parameter(call, "time_limit", &error)};
    if (!ckit_call_is_valid(call))
        return;
    if (error.status == CKIT_OK &&
        ckit_partner_create(agent_calling(call), person, &options, &error))
        ckit_call_reply(call, NULL);
    else
        ckit_call_fail(call, &error);
}

const ckit_method partner_methods[] = {
    {"partner", "person strategies domain", "via patience time_limit", become_partner},
    {0},
};
