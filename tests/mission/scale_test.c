/* Large missions. A step that was quadratic, or that recursed, would not finish these. */
#include "rehearsal.h"

#include <stdio.h>

enum { MANY = 100000 };

static FILE *file;

static void begin(void)
{
    rehearsal_begin();
    file = fopen("missions/m.yaml", "w");
    cr_assert_not_null(file);
}

TestSuite(scale, .init = begin, .fini = rehearsal_end);

static const char *load_written(void)
{
    cr_assert_eq(fclose(file), 0);
    return load_again();
}

static void store_value(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    cr_assert_eq(answer->count, 1);
    *(int64_t *)context = ckit_as_int(answer->solutions->facts->value);
}

Test(scale, a_group_of_ten_thousand_answers)
{
    fputs("merge: {water: sum}\n"
          "agents: {g: {members: [R1..R10000]}, R1..R10000: {facts: {water: 2}}}\n",
          file);
    cr_assert_str_empty(load_written());
    rehearsal.kit = ckit_sim_create(NULL);
    cr_assert_eq(ckit_mission_start(rehearsal.mission, rehearsal.kit), CKIT_OK);
    ckit_role *asker = ckit_role_create(ckit_agent_find(rehearsal.kit, "g"),
                                        &(ckit_role_options){.name = "asker"});
    int64_t water = 0;
    ckit_ask(asker, ckit_parse(rehearsal.kit, "water"), NULL, store_value, &water);
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    cr_assert_eq(water, 20000);
}

Test(scale, work_reaches_the_end_of_a_chain_of_a_thousand)
{
    static char text[64000] = "agents:\n  a0: {members: [a1], goals: [{do: go}]}\n";
    size_t used = strlen(text);
    for (int i = 1; i < 1000; i++)
        used += (size_t)sprintf(text + used, "  a%d: {members: [a%d]}\n", i, i + 1);
    sprintf(text + used, "  a1000: {actions: {go: {takes: forever}}}\n");
    fclose(file);
    start_in(ckit_sim_create(NULL), text);
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    assert_has(rehearsal.events, "a1000 started go\n");
}

Test(scale, a_cycle_through_every_agent_has_a_short_path)
{
    fputs("agents:\n", file);
    for (int i = 0; i < MANY; i++)
        fprintf(file, "  a%d: {members: [a%d]}\n", i, (i + 1) % MANY);
    assert_has(load_written(), "100001:22: the members form a cycle, a0 > a1 > a2 > a3 > a4 > a5 > "
                               "... > a99994 > a99995 > a99996 > a99997 > a99998 > a99999 > a0;");
}

Test(scale, many_unknown_names_are_counted_and_the_first_get_suggestions)
{
    fputs("agents:\n", file);
    for (int i = 0; i < MANY; i++)
        fprintf(file, "  robot%d: {members: [robut%d]}\n", i, i);
    const char *found = load_written();
    assert_has(found, "2:22: unknown agent \"robut0\"; did you mean \"robot0\"?\n");
    assert_has(found, "0:0: 99000 more errors are left out\n");
}

Test(scale, a_deep_chain_with_a_task_at_each_level_loads)
{
    fputs("agents:\n", file);
    for (int i = 0; i < MANY / 2; i++)
        fprintf(file, "  a%d: {members: [a%d], actions: {t%d: {}}, goals: [{do: t%d}]}\n", i, i + 1,
                i, i);
    fprintf(file, "  a%d: {goals: [{do: untold}]}\n", MANY / 2);
    cr_assert_str_eq(load_written(),
                     "50002:25: nobody offers untold; give an agent an action of that name\n");
}
