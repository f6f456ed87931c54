/* Reads a library of social plans and, if it can be read, has a crew do `haul(crate)` by it. A plan
 * may never end, so the kit has only so many allocations. */
#include <ckit/teamwork.h>
#include <stdlib.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void *allocate(size_t size, void *context)
{
    return --*(long *)context < 0 ? NULL : malloc(size);
}

static void release(void *block, void *context)
{
    (void)context;
    free(block);
}

static void count_mistake(const ckit_diagnostic *mistake, void *context)
{
    require(mistake->message[0] != '\0');
    ++*(int *)context;
}

static void obey(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    bool fails = *ckit_role_name(role) == 'A' && *ckit_name(instruction->task) == 'l';
    ckit_finish(role, instruction->id, fails ? CKIT_FAILED : CKIT_DONE, NULL, NULL);
}

static bool add_member(ckit_agent *crew, const char *name)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = obey};
    ckit *kit = ckit_agent_kit(crew);
    ckit_agent *member = ckit_agent_create(kit, name, NULL);
    ckit_role *body =
        member ? ckit_role_create(member, &(ckit_role_options){.table = &table}) : NULL;
    ckit_offer_options priced = {.pricing = CKIT_PRICE_FIXED};
    return body && ckit_teammate_create(member, NULL) && ckit_add_member(crew, member) == CKIT_OK &&
           ckit_offer(body, ckit_parse(kit, "lift"), &priced) == CKIT_OK &&
           ckit_offer(body, ckit_parse(kit, "drive"), NULL) == CKIT_OK;
}

static void run(ckit *kit, const ckit_term *plans)
{
    ckit_agent *crew = ckit_agent_create(kit, "crew", NULL);
    ckit_role *planner = crew ? ckit_role_create(crew, NULL) : NULL;
    ckit_leader_options options = {.commitment = CKIT_COMMITMENT_WEAK};
    if (planner && ckit_leader_create(crew, plans, &options, NULL) && add_member(crew, "A") &&
        add_member(crew, "B") && add_member(crew, "C") &&
        ckit_act(planner, ckit_parse(kit, "haul(crate)"), NULL, NULL, NULL))
        require(ckit_run(kit, CKIT_SECONDS(300)) != CKIT_BROKEN_RULE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    long allocations = 20000;
    int mistakes = 0;
    ckit_allocator allocator = {allocate, release, &allocations};
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.kit = {.allocator = &allocator}});
    const ckit_term *plans = ckit_plans_parse(kit, "fuzz", size ? (const char *)data : "", size,
                                              count_mistake, &mistakes);
    require((plans == NULL) == (mistakes > 0));
    if (plans)
        run(kit, plans);
    ckit_destroy(kit);
    return 0;
}
