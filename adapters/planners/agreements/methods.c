/* The protocol's method `agree`, which gives the caller's agent the role. Recipes come as text. */
#include "party.h"

#include "planning/methods.h"

static void agree(ckit_call *call)
{
    ckit_error error = {0};
    const char *peer = text_parameter(call, "with", &error);
    ckit_agreements_options options = {.recipes_text = text_parameter(call, "recipes", &error),
                                       .via = text_parameter(call, "via", &error),
                                       .follows = flag_parameter(call, "follows", &error),
                                       .manual = flag_parameter(call, "manual", &error)};
    if (!ckit_call_is_valid(call))
        return;
    if (error.status == CKIT_OK)
        ckit_agreements_create(agent_calling(call), peer, &options, &error);
    conclude(call, &error, NULL);
}

const ckit_method protocol_methods[] = {
    {"agree", "with", "recipes via follows manual", agree},
    {0},
};
