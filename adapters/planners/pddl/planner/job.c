/* One search for a plan. */
#include "planner/job.h"

#include "planner/outside.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

struct job {
    const settings *given;
    const snapshot *taken;
    bell *news;
    bool is_simulated, is_over;
    atomic_bool interrupted;

    /* Until it is over, these belong to the search. */
    ckit_pddl_plan *plan;
    ckit_pddl_error error;
    ckit_pddl_effort effort;

    ckit_id timer;
    uv_thread_t thread;
    uv_async_t ended;
};

/* ---- The search ---- */

static bool allows(const ckit_pddl_step *step, void *context)
{
    return snapshot_allows(((const job *)context)->taken, step);
}

static bool is_interrupted(void *context)
{
    return atomic_load(&((job *)context)->interrupted);
}

/* The empty plan, if the goal holds already: no solver has to be started for that. */
static ckit_pddl_plan *try_doing_nothing(const ckit_pddl_problem *problem)
{
    ckit_pddl_plan *plan = ckit_pddl_plan_read((ckit_pddl_source){.text = ""}, NULL);
    if (plan && ckit_pddl_validate(problem, plan, NULL))
        return plan;
    ckit_pddl_plan_free(plan);
    return NULL;
}

static void find_plan(job *search)
{
    const settings *given = search->given;
    const ckit_pddl_problem *problem = search->taken->problem;
    uint64_t bytes = (uint64_t)given->memory_limit_mib << 20;
    ckit_pddl_options options = {.optimal = given->optimal,
                                 .repeatable = search->is_simulated,
                                 .time_limit = given->time_limit,
                                 .memory_limit = (size_t)bytes == bytes ? (size_t)bytes : SIZE_MAX,
                                 .allows = allows,
                                 .interrupted = is_interrupted,
                                 .context = search,
                                 .effort = &search->effort};
    search->plan = try_doing_nothing(problem);
    if (!search->plan && given->solver)
        search->plan = outside_solve(given->solver, ckit_mission_folder(given->mission), problem,
                                     &options, &search->error);
    else if (!search->plan)
        search->plan = ckit_pddl_solve(problem, &options, &search->error);
}

static void end(job *search)
{
    search->is_over = true;
    bell_ring(search->news);
}

/* ---- In the simulator ---- */

static void on_time_spent(ckit *kit, void *context)
{
    (void)kit;
    end(context);
}

static void simulate(job *search)
{
    find_plan(search);
    search->timer = bell_timer(search->news, search->effort.time, on_time_spent, search);
}

/* ---- On a loop ---- */

static void run_thread(void *context)
{
    job *search = context;
    find_plan(search);
    uv_async_send(&search->ended);
}

static void on_thread_ended(uv_async_t *handle)
{
    job *search = handle->data;
    uv_thread_join(&search->thread);
    end(search);
}

static void on_closed(uv_handle_t *handle)
{
    free(handle->data);
}

/* If it fails, the job is freed. */
static int start_thread(job *search, uv_loop_t *loop)
{
    search->ended.data = search;
    int fault = uv_async_init(loop, &search->ended, on_thread_ended);
    if (fault) {
        free(search);
        return fault;
    }
    fault = uv_thread_create(&search->thread, run_thread, search);
    if (fault)
        uv_close((uv_handle_t *)&search->ended, on_closed);
    return fault;
}

/* ---- Its life ---- */

job *job_start(const settings *given, const snapshot *taken, bell *news, ckit_pddl_error *error)
{
    uv_loop_t *loop = ckit_loop_of(ckit_role_kit(news->role));
    job *search = malloc(sizeof *search);
    int fault = search ? 0 : UV_ENOMEM;
    if (search) {
        *search = (job){.given = given, .taken = taken, .news = news, .is_simulated = !loop};
        if (loop)
            fault = start_thread(search, loop);
        else
            simulate(search);
    }
    if (fault)
        error_set(error, CKIT_PDDL_GAVE_UP, "cannot start the search: %s", uv_strerror(fault));
    return fault ? NULL : search;
}

void job_interrupt(job *search)
{
    atomic_store(&search->interrupted, true);
    if (search->is_simulated && !search->is_over) {
        ckit_cancel(ckit_role_kit(search->news->role), search->timer);
        search->is_over = true;
    }
}

bool job_is_over(const job *search)
{
    return search->is_over;
}

const ckit_pddl_plan *job_result(const job *search, ckit_pddl_error *error)
{
    *error = search->error;
    return search->plan;
}

void job_free(job *search)
{
    if (!search)
        return;
    atomic_store(&search->interrupted, true);
    if (!search->is_simulated && !search->is_over)
        uv_thread_join(&search->thread);
    ckit_pddl_plan_free(search->plan);
    if (search->is_simulated)
        free(search);
    else
        uv_close((uv_handle_t *)&search->ended, on_closed);
}
