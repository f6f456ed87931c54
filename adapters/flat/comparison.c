/* Runs a mission under each organisation, and gathers the results. */
#include "polling.h"
#include "results.h"
#include "teams/team.h"
#include "timeline.h"
#include "traffic.h"

#include <ckit/private/mission.h>
#include <stdlib.h>

#define GRACE CKIT_SECONDS(1) /* for the others to finish what the tree has */
enum { HEARTBEATS_PER_LEASE = 5, DIGITS = 12 };

struct ckit_comparison {
    ckit_time until;
    json_t *results;
    json_t *assignments; /* the tree's */
};

struct run {
    ckit_organisation organisation;
    struct stage stage;
    struct traffic traffic;
    struct timeline timeline;
    struct team team;
};

const char *ckit_organisation_name(ckit_organisation organisation)
{
    static const char *const names[ORGANISATIONS] = {"tree", "tree-polling", "mesh", "leader"};

    return (size_t)organisation < ORGANISATIONS ? names[organisation] : NULL;
}

/* ---- One run ---- */

static bool is_flat(const struct run *run)
{
    return run->organisation == CKIT_AS_MESH || run->organisation == CKIT_AS_LEADER;
}

static const char *host_apart(size_t index, void *context)
{
    return team_host(&((struct run *)context)->team, index);
}

static ckit_status take_goal(ckit_role *role, const ckit_term *task,
                             const ckit_goal_options *options, void *context)
{
    struct run *run = context;
    bool of_group = timeline_expect(&run->timeline, role, task, options->when);

    if (of_group && is_flat(run))
        return team_take_goal(&run->team, role, task, options);
    if (of_group && run->organisation == CKIT_AS_TREE_POLLING && (options->when || options->until))
        return poll_goal(&run->stage, role, task, options);
    return ckit_goal(role, task, options, NULL, NULL) ? CKIT_OK
                                                      : ckit_last_error(run->stage.kit)->status;
}

static bool goes_on(const struct run *run)
{
    return run->stage.failure == CKIT_OK && !run->team.obstacle;
}

static void start(struct run *run)
{
    struct stage *stage = &run->stage;
    ckit_variation variation = {sizeof variation, is_flat(run) ? host_apart : NULL, take_goal, run};

    traffic_observe(&run->traffic);
    timeline_observe(&run->timeline);
    if (is_flat(run))
        team_prepare(&run->team);
    if (!goes_on(run))
        return;
    ckit_mission_vary(stage->mission, &variation);

    ckit_status status = ckit_mission_start(stage->mission, stage->kit);

    if (status != CKIT_OK)
        stage->failure = status;
    if (is_flat(run) && goes_on(run))
        team_start(&run->team);
}

static void play(struct run *run, ckit_time *until)
{
    struct stage *stage = &run->stage;

    start(run);
    if (goes_on(run) && *until == CKIT_FOREVER) {
        stage_check(stage, ckit_run(stage->kit, CKIT_FOREVER) == CKIT_OK);
        *until = ckit_now(stage->kit) + GRACE;
    }
    if (goes_on(run))
        stage_check(stage, ckit_run(stage->kit, *until) == CKIT_OK);
}

/* ---- Its results ---- */

/* Notes the first agent, in the order of the file, that did something else than in the tree. */
static bool compare_assignments(ckit_comparison *comparison, json_t *figures, json_t *assignments)
{
    const char *agent;
    json_t *expected;

    json_object_foreach(comparison->assignments, agent, expected)
    {
        json_t *tasks = json_object_get(assignments, agent);
        size_t i = 0;

        if (json_equal(tasks, expected))
            continue;
        while (json_equal(json_array_get(tasks, i), json_array_get(expected, i)))
            i++;
        return json_object_set_new(comparison->results, "same_assignments", json_false()) == 0 &&
               json_object_set_new(figures, "difference",
                                   json_pack("{ss sI sO? sO?}", "agent", agent, "after",
                                             (json_int_t)i, "did", json_array_get(tasks, i), "tree",
                                             json_array_get(expected, i))) == 0;
    }
    return true;
}

static bool record(ckit_comparison *comparison, struct run *run)
{
    const char *name = ckit_organisation_name(run->organisation);
    json_t *results = comparison->results;

    if (run->team.obstacle)
        return json_object_set_new(results, name,
                                   json_pack("{ss}", "cannot_run", run->team.obstacle)) == 0;

    json_t *figures = traffic_figures(&run->traffic);

    if (json_object_set_new(results, "seconds", json_real((double)comparison->until / 1e9)) != 0 ||
        json_object_set_new(results, name, figures) != 0 ||
        json_object_update_new(figures, timeline_figures(&run->timeline)) != 0)
        return false;

    json_t *assignments = timeline_assignments(&run->timeline);

    if (!comparison->assignments)
        comparison->assignments = json_incref(assignments);

    bool compared = assignments && compare_assignments(comparison, figures, assignments);

    json_decref(assignments);
    return compared;
}

ckit_status ckit_comparison_run(ckit_comparison *comparison, ckit_organisation organisation,
                                ckit_mission *mission)
{
    const char *name = ckit_organisation_name(organisation);
    ckit_sim_options options = {.kit = ckit_mission_kit_options(mission),
                                .seed = ckit_mission_seed(mission)};
    ckit_time lease = options.kit.lease ? options.kit.lease : CKIT_DEFAULT_LEASE;
    struct run run = {.organisation = organisation};

    if (!name || json_object_get(comparison->results, name) ||
        (organisation != CKIT_AS_TREE && !comparison->assignments)) {
        ckit_mission_error(mission, NULL, "a comparison runs the tree first, and each other once");
        return CKIT_INVALID;
    }
    options.kit.always_query = organisation == CKIT_AS_TREE_POLLING;
    run.stage = (struct stage){.mission = mission, .kit = ckit_sim_create(&options)};
    run.traffic = (struct traffic){.stage = &run.stage,
                                   .letters_only = is_flat(&run),
                                   .heartbeat = (lease - 1) / HEARTBEATS_PER_LEASE + 1};
    run.timeline.stage = &run.stage;
    run.team = (struct team){.stage = &run.stage, .mesh = organisation == CKIT_AS_MESH};
    if (!run.stage.kit) {
        ckit_mission_no_memory(mission);
        return CKIT_NO_MEMORY;
    }
    play(&run, &comparison->until);
    if (run.stage.failure == CKIT_OK && !record(comparison, &run))
        stage_no_memory(&run.stage);
    ckit_destroy(run.stage.kit);
    traffic_free(&run.traffic);
    timeline_free(&run.timeline);
    team_free(&run.team);
    return run.stage.failure;
}

/* ---- The comparison ---- */

ckit_comparison *ckit_comparison_create(ckit_time until)
{
    ckit_comparison *comparison = malloc(sizeof *comparison);

    if (!comparison)
        return NULL;
    *comparison = (ckit_comparison){until, json_pack("{sb}", "same_assignments", true), NULL};
    if (comparison->results)
        return comparison;
    free(comparison);
    return NULL;
}

ckit_status ckit_comparison_write(const ckit_comparison *comparison, ckit_comparison_form form,
                                  FILE *stream)
{
    if (!comparison->assignments)
        return CKIT_INVALID;
    if (form == CKIT_COMPARISON_TABLE)
        return write_table(comparison->results, stream) ? CKIT_OK : CKIT_NO_MEMORY;
    if (form == CKIT_COMPARISON_SVG) {
        write_plots(comparison->results, stream);
        return CKIT_OK;
    }

    int failed =
        json_dumpf(comparison->results, stream, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));

    fputc('\n', stream);
    return failed && !ferror(stream) ? CKIT_NO_MEMORY : CKIT_OK;
}

void ckit_comparison_free(ckit_comparison *comparison)
{
    if (!comparison)
        return;
    json_decref(comparison->results);
    json_decref(comparison->assignments);
    free(comparison);
}
