/* A run from C, with a loan and a teammate that steps in, in which the kit runs out of memory at
 * one place after another. The sanitizers find any crash or leak. */
#include "drill.h"

#include <stdlib.h>

static const char plans[] = "plan job\n"
                            "  role a priced by work\n"
                            "  role b needs guest(?b)\n"
                            "  achieves worked(?b)\n"
                            "  while guest(?g) and not worked(?g) taking 1 as ?some, ?n\n"
                            "    parallel\n"
                            "      a: work\n"
                            "    and\n"
                            "      b: wait worked(_)\n"
                            "      b: work\n"
                            "    end\n"
                            "  end\n"
                            "end\n"
                            "action work\n  needs not worked(?self)\n  adds worked(?self)\nend\n";

static void *allocate(size_t size, void *context)
{
    long *left = context;
    return (*left)-- == 0 ? NULL : malloc(size);
}

static void release(void *block, void *context)
{
    (void)context;
    free(block);
}

static void work(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    bool is_broken = strcmp(ckit_role_name(role), "A") == 0;
    ckit_finish(role, instruction->id, is_broken ? CKIT_FAILED : CKIT_DONE, NULL, NULL);
}

static bool add_hand(ckit_agent *group, const char *name, const char *fact)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = work};
    ckit *kit = ckit_agent_kit(group);
    ckit_agent *hand = ckit_agent_create(kit, name, NULL);
    ckit_role *body = hand ? ckit_role_create(hand, &(ckit_role_options){.table = &table}) : NULL;
    return body && ckit_add_member(group, hand) == CKIT_OK && ckit_teammate_create(hand, NULL) &&
           ckit_tell(body, ckit_parse(kit, fact), ckit_bool(kit, true)) == CKIT_OK &&
           ckit_offer(body, ckit_parse(kit, "work"),
                      &(ckit_offer_options){.pricing = CKIT_PRICE_FIXED}) == CKIT_OK;
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    *(bool *)context = report->outcome == CKIT_DONE;
}

static bool runs_to_the_end(ckit *kit)
{
    bool done = false;
    ckit_agent *crew = ckit_agent_create(kit, "crew", NULL);
    ckit_agent *peer = ckit_agent_create(kit, "peer", NULL);
    ckit_role *planner = crew && peer ? ckit_role_create(crew, NULL) : NULL;
    ckit_leader_options options = {.commitment = CKIT_COMMITMENT_WEAK,
                                   .lenders = ckit_parse(kit, "[peer]")};
    const ckit_term *library = ckit_plans_parse(kit, "job", plans, strlen(plans), NULL, NULL);
    return planner && library && ckit_leader_create(crew, library, &options, NULL) &&
           ckit_leader_create(peer, NULL, NULL, NULL) && add_hand(crew, "A", "own") &&
           add_hand(crew, "B", "own") && add_hand(peer, "P", "guest(P)") &&
           ckit_act(planner, ckit_parse(kit, "job"), NULL, on_report, &done) &&
           ckit_run(kit, CKIT_FOREVER) == CKIT_OK && done;
}

Test(memory, running_out_anywhere_is_safe)
{
    long runs = 0, stride = getenv("CKIT_EVERY_ALLOCATION") ? 1 : 37;
    for (bool ran_out = true; ran_out; runs++) {
        long left = runs * stride;
        ckit_allocator allocator = {allocate, release, &left};
        ckit *kit = ckit_sim_create(&(ckit_sim_options){.kit = {.allocator = &allocator}});
        bool done = kit && runs_to_the_end(kit);
        ckit_destroy(kit);
        ran_out = left < 0;
        cr_assert(done || ran_out);
    }
    cr_assert_gt(runs, 50);
}
