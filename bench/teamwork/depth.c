/* Counts every message of one plan of two roles, in groups of several sizes, against the depth k of
 * "everyone believes that". Fails unless each size's counts lie on one straight line. */
#include <ckit/teamwork.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char plans[] = "plan haul\n"
                            "  role lifter\n"
                            "  role driver\n"
                            "  lifter: work\n"
                            "  driver: work\n"
                            "end\n";

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "bench_teamwork: %s\n", what);
        exit(1);
    }
}

static void work(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_finish(role, instruction->id, CKIT_DONE, NULL, NULL);
}

static void add_member(ckit_agent *crew, unsigned index)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = work};
    ckit *kit = ckit_agent_kit(crew);
    char name[16];
    snprintf(name, sizeof name, "R%u", index);
    ckit_agent *member = ckit_agent_create(kit, name, NULL);
    ckit_role *body =
        member ? ckit_role_create(member, &(ckit_role_options){.table = &table}) : NULL;
    require(body && ckit_offer(body, ckit_parse(kit, "work"), NULL) == CKIT_OK &&
                ckit_teammate_create(member, NULL) && ckit_add_member(crew, member) == CKIT_OK,
            "cannot add a member");
}

static void on_report(ckit_role *role, const ckit_report *report, void *context)
{
    (void)role;
    *(bool *)context = report->outcome == CKIT_DONE;
}

/* From when the task is wanted, in a group that has settled, until nothing is left to happen. */
static uint64_t count_messages(unsigned members, uint32_t depth)
{
    ckit *kit = ckit_sim_create(NULL);
    ckit_agent *crew = kit ? ckit_agent_create(kit, "crew", NULL) : NULL;
    ckit_role *planner = crew ? ckit_role_create(crew, NULL) : NULL;
    ckit_leader_options options = {.commitment = CKIT_COMMITMENT_WEAK, .depth = depth};
    require(planner && ckit_leader_create(
                           crew, ckit_plans_parse(kit, "haul", plans, strlen(plans), NULL, NULL),
                           &options, NULL),
            "cannot make the leader");
    for (unsigned i = 1; i <= members; i++)
        add_member(crew, i);
    ckit_run(kit, CKIT_FOREVER);

    uint64_t before = ckit_messages_total(kit);
    bool done = false;
    ckit_act(planner, ckit_parse(kit, "haul"), NULL, on_report, &done);
    require(ckit_run(kit, CKIT_FOREVER) == CKIT_OK && done, "the plan was not done");
    uint64_t messages = ckit_messages_total(kit) - before;
    ckit_destroy(kit);
    return messages;
}

int main(int argc, char **argv)
{
    bool is_short = argc == 2 && strcmp(argv[1], "--short") == 0;
    require(argc == 1 || is_short, "the only option is --short");
    unsigned most_members = is_short ? 4 : 256;

    printf("Messages for one social plan\n\n| Members |");
    for (uint32_t depth = 1; depth <= 32; depth *= 2)
        printf(" k = %" PRIu32 " |", depth);
    printf(" For each level |\n|---|---|---|---|---|---|---|---|\n");
    for (unsigned members = 4; members <= most_members; members *= 4) {
        uint64_t first = count_messages(members, 1), slope = count_messages(members, 2) - first;
        printf("| %u |", members);
        for (uint32_t depth = 1; depth <= 32; depth *= 2) {
            uint64_t messages = count_messages(members, depth);
            printf(" %" PRIu64 " |", messages);
            require(messages == first + slope * (depth - 1), "the growth is not linear");
        }
        printf(" %" PRIu64 " |\n", slope);
    }
    return 0;
}
