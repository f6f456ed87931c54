/* A scenario's life, its randomness and its record of a failure. */
#include "scenario.h"

#include "checker.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct record {
    struct record *next;
    max_align_t data[];
};

unsigned below(struct scenario *scenario, size_t bound)
{
    scenario->random = scenario->random * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((scenario->random >> 32) * bound >> 32);
}

bool chance(struct scenario *scenario, unsigned percent)
{
    return below(scenario, 100) < percent;
}

ckit_time some_time(struct scenario *scenario)
{
    static const unsigned bounds_ms[] = {1, 4, 4, 30, 300, 3000};

    return CKIT_MILLISECONDS(below(scenario, ONE_OF(scenario, bounds_ms)));
}

bool has(const struct scenario *scenario, enum feature feature)
{
    return (scenario->features & feature) == feature;
}

static void draw_features(struct scenario *scenario)
{
    unsigned percent = 20 + below(scenario, 80);

    for (unsigned bit = 0; bit < FEATURE_COUNT; bit++)
        scenario->features |= (unsigned)chance(scenario, percent) << bit;
    if (!has(scenario, KNOWLEDGE) || chance(scenario, 50))
        scenario->features |= WORK;
}

static void draw_faults(struct scenario *scenario)
{
    for (unsigned feature = NOISE; feature < FALLIBLE; feature <<= 1)
        scenario->features |= chance(scenario, feature == NOISE        ? 80
                                               : feature == COALITIONS ? 25
                                                                       : 60)
                                  ? feature
                                  : 0;
    scenario->features |= FALLIBLE;
}

struct scenario *scenario_create(uint64_t seed, bool fallible, bool dump)
{
    struct scenario *scenario = calloc(1, sizeof *scenario);
    ckit_options fragile = {.lease = CKIT_SECONDS(1 + seed % 3),
                            .gone_after = CKIT_SECONDS(seed % 2 ? 4 : 15)};
    ckit *kit = ckit_sim_create(&(ckit_sim_options){
        .kit = fallible ? fragile : (ckit_options){0}, .seed = seed, .check = true});

    cr_assert(scenario && kit);
    scenario->kit = kit;
    scenario->dump = dump;
    scenario->random = seed * seed * 0x9e3779b97f4a7c15U + seed;
    scenario->model = checker_create(kit);
    cr_assert(scenario->model);
    draw_features(scenario);
    if (fallible)
        draw_faults(scenario);
    cr_assert_eq(ckit_observe(kit, ~CKIT_EVENT_BIT(CKIT_EVENT_CROSSING), journal_observe, scenario),
                 CKIT_OK);
    set_merges(scenario);
    return scenario;
}

void scenario_destroy(struct scenario *scenario)
{
    checker_destroy(scenario->model);
    scenario->model = NULL;
    ckit_destroy(scenario->kit);
    while (scenario->records) {
        struct record *record = scenario->records;

        scenario->records = record->next;
        free(record);
    }
    free(scenario);
}

void *scenario_allocate(struct scenario *scenario, size_t size)
{
    struct record *record = calloc(1, sizeof *record + size);

    if (!record)
        abort();
    record->next = scenario->records;
    scenario->records = record;
    return record->data;
}

void fail(struct scenario *scenario, const char *format, ...)
{
    va_list arguments;

    if (scenario->failure[0])
        return;
    va_start(arguments, format);
    vsnprintf(scenario->failure, sizeof scenario->failure, format, arguments);
    va_end(arguments);
    if (scenario->dump)
        printf("FAILURE: %s\n", scenario->failure);
    scenario->dump = false;
    scenario->stormy = false;
    ckit_stop(scenario->kit);
}

void require(struct scenario *scenario, bool accepted, const char *what)
{
    if (!accepted)
        fail(scenario, "%s: %s", what, ckit_last_error(scenario->kit)->message);
}

void run_for(struct scenario *scenario, ckit_time duration)
{
    ckit *kit = scenario->kit;

    if (!scenario->failure[0])
        require(scenario, ckit_run(kit, ckit_now(kit) + duration) == CKIT_OK, "running");
}

const ckit_term *term(struct scenario *scenario, const char *format, ...)
{
    char text[256];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return ckit_parse(scenario->kit, text);
}
