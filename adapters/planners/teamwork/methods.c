/* The protocol's methods `lead`, `follow` and `project`. Plans come as text, so that a program can
 * write them as it runs. */
#include "planning/methods.h"
#include "leader.h"
#include "planning/role.h"

#include <string.h>

static const ckit_term *read_plans(ckit *kit, const ckit_term *text, ckit_error *error)
{
    if (text && ckit_kind_of(text) != CKIT_STRING)
        return refuse(error, CKIT_INVALID, "plans: expected the text of a library");
    return text ? ckit_plans_parse(kit, "plans", word(text), strlen(word(text)), keep_first_fault,
                                   error)
                : NULL;
}

static void lead(ckit_call *call)
{
    const ckit_term *text = ckit_call_value(call, "plans");
    const ckit_term *commitment = ckit_call_value(call, "commitment");
    const ckit_term *depth = ckit_call_value(call, "depth");
    ckit_error error = {0};
    ckit_leader_options options = {.lenders = ckit_call_value(call, "borrows_from"),
                                   .depth = (uint32_t)number(depth),
                                   .patience = time_parameter(call, "patience", &error)};
    if (!ckit_call_is_valid(call))
        return;
    ckit *kit = ckit_agent_kit(agent_calling(call));
    const ckit_term *plans = read_plans(kit, text, &error);
    if (commitment && !commitment_parse(word(commitment), &options.commitment))
        refuse(&error, CKIT_INVALID, "commitment: expected team, weak or strong");
    if (depth && (number(depth) < 1 || number(depth) > CKIT_MAX_BELIEF_DEPTH))
        refuse(&error, CKIT_INVALID, "depth: expected a whole number from 1 to %d",
               CKIT_MAX_BELIEF_DEPTH);
    if (error.status == CKIT_OK)
        ckit_leader_create(agent_calling(call), plans, &options, &error);
    conclude(call, &error, NULL);
}

static void follow(ckit_call *call)
{
    ckit_error error = {0};
    ckit_teammate_create(agent_calling(call), &error);
    conclude(call, &error, NULL);
}

static void project(ckit_call *call)
{
    const ckit_term *text = ckit_call_value(call, "plans"), *name = ckit_call_value(call, "plan");
    const ckit_term *roles = ckit_call_value(call, "roles");
    if (!ckit_call_is_valid(call))
        return;
    ckit *kit = ckit_agent_kit(agent_calling(call));
    ckit_error error = {0};
    const ckit_term *plans = read_plans(kit, text, &error);
    const ckit_term *steps = ckit_plan_steps(plans, word(name));
    if (plans && !steps)
        refuse(&error, CKIT_NOT_FOUND, "plan: there is none named %s", ckit_text(kit, name));
    if (ckit_kind_of(roles) != CKIT_LIST)
        refuse(&error, CKIT_INVALID, "roles: expected a list of names");
    const char *projection = ckit_plan_text(kit, ckit_plan_project(kit, steps, roles));
    if (error.status == CKIT_OK && !projection)
        refuse_as_kit(&error, kit);
    conclude(call, &error,
             projection ? LIST(kit, TERM(kit, "steps", ckit_string(kit, projection))) : NULL);
}

const ckit_method protocol_methods[] = {
    {"lead", NULL, "plans commitment depth borrows_from patience", lead},
    {"follow", NULL, NULL, follow},
    {"project", "plans plan roles", NULL, project},
    {0},
};
