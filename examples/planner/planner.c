/* A planner for one fire engine: it watches for fires, checks its water, and acts. At the head of a
 * group it runs unchanged, but the water is everybody's and the actuator is the whole crew. */
#include <ckit/ckit.h>
#include <stdio.h>
#include <stdlib.h>

static double seconds(const ckit *kit)
{
    return (double)ckit_now(kit) / 1e9;
}

/* ---- The planner, which knows nothing of groups ---- */

static void on_water(ckit_role *planner, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(planner);

    (void)context;
    if (answer->truth == CKIT_TRUE)
        printf("%4.1fs  planner: I have %s litres of water\n", seconds(kit),
               ckit_text(kit, answer->solutions[0].facts[0].value));
}

static void on_report(ckit_role *planner, const ckit_report *report, void *context)
{
    ckit *kit = ckit_role_kit(planner);

    (void)context;
    printf("%4.1fs  planner: %s is %s, by %s\n", seconds(kit), ckit_text(kit, report->task),
           ckit_outcome_name(report->outcome), ckit_text(kit, report->by));
    ckit_ask(planner, ckit_parse(kit, "water"), NULL, on_water, NULL);
}

static void on_fire(ckit_role *planner, const ckit_answer *answer, void *context)
{
    ckit *kit = ckit_role_kit(planner);

    (void)context;
    for (size_t i = 0; i < answer->count; i++) {
        const ckit_term *task =
            ckit_substitute(kit, ckit_parse(kit, "douse(?place)"), answer->solutions[i].bindings);

        printf("%4.1fs  planner: I will %s\n", seconds(kit), ckit_text(kit, task));
        ckit_act(planner, task, NULL, on_report, NULL);
    }
}

static void start_planner(ckit_role *planner, void *context)
{
    ckit *kit = ckit_role_kit(planner);

    (void)context;
    ckit_ask(planner, ckit_parse(kit, "water"), NULL, on_water, NULL);
    ckit_watch(planner, ckit_parse(kit, "fire(?place)"), NULL, on_fire, NULL);
}

static const ckit_role_table planner_table = {.size = sizeof planner_table, .start = start_planner};

/* ---- The engines, which take 20 s and 30 litres to douse a fire ---- */

struct engine {
    const char *name;
    double distance;
    int64_t litres;
    ckit_role *role;
    ckit_id instruction;
};

static void tell_water(ckit *kit, const struct engine *engine)
{
    ckit_tell(engine->role, ckit_parse(kit, "water"), ckit_int(kit, engine->litres));
}

static void finish_dousing(ckit *kit, void *context)
{
    struct engine *engine = context;

    engine->litres -= 30;
    tell_water(kit, engine);
    ckit_finish(engine->role, engine->instruction, CKIT_DONE, NULL, NULL);
}

static void start_dousing(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    struct engine *engine = context;

    engine->instruction = instruction->id;
    ckit_after(ckit_role_kit(role), CKIT_SECONDS(20), NULL, finish_dousing, engine);
}

static void start_engine(ckit_role *role, void *context)
{
    const struct engine *engine = context;
    ckit *kit = ckit_role_kit(role);

    tell_water(kit, engine);
    ckit_offer(role, ckit_parse(kit, "douse"),
               &(ckit_offer_options){.pricing = CKIT_PRICE_FIXED, .price = engine->distance});
}

static const ckit_role_table engine_table = {
    .size = sizeof engine_table, .start = start_engine, .instruct = start_dousing};

/* ---- The crew ---- */

static void see_fire(ckit *kit, void *context)
{
    const struct engine *engine = context;

    printf("%4.1fs  %s: the shed is on fire\n", seconds(kit), engine->name);
    ckit_tell(engine->role, ckit_parse(kit, "fire(shed)"), ckit_bool(kit, true));
}

static bool add_engine(ckit_agent *crew, struct engine *engine)
{
    ckit_agent *agent = ckit_agent_create(ckit_agent_kit(crew), engine->name, NULL);

    if (!agent || ckit_add_member(crew, agent) != CKIT_OK)
        return false;
    engine->role =
        ckit_role_create(agent, &(ckit_role_options){.table = &engine_table, .context = engine});
    return engine->role != NULL;
}

static bool form_crew(ckit *kit, struct engine *engines, size_t count)
{
    ckit_agent *crew = ckit_agent_create(kit, "crew", NULL);

    if (!crew || ckit_set_merge(kit, "water", CKIT_MERGE_SUM, NULL, NULL) != CKIT_OK ||
        ckit_set_team(crew, "douse", (ckit_team){.min = 2, .max = 2}) != CKIT_OK)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!add_engine(crew, &engines[i]))
            return false;
    return ckit_role_create(crew, &(ckit_role_options){.table = &planner_table}) != NULL;
}

int main(void)
{
    struct engine engines[] = {
        {.name = "E1", .distance = 900, .litres = 100},
        {.name = "E2", .distance = 200, .litres = 80},
        {.name = "E3", .distance = 400, .litres = 60},
    };
    ckit *kit = ckit_sim_create(NULL);

    if (!kit)
        return EXIT_FAILURE;

    bool ran = form_crew(kit, engines, sizeof engines / sizeof *engines) &&
               ckit_after(kit, CKIT_SECONDS(5), NULL, see_fire, &engines[0]) &&
               ckit_run(kit, CKIT_FOREVER) == CKIT_OK;

    if (!ran)
        fprintf(stderr, "%s\n", ckit_last_error(kit)->message);
    ckit_destroy(kit);
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}
