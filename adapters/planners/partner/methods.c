/* The protocol's method `partner`, which gives the caller's agent the role. Files come as text. */
#include "partner.h"

#include "planning/methods.h"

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
    if (error.status == CKIT_OK)
        ckit_partner_create(agent_calling(call), person, &options, &error);
    conclude(call, &error, NULL);
}

const ckit_method protocol_methods[] = {
    {"partner", "person strategies domain", "via patience time_limit", become_partner},
    {0},
};
