/* Loops on threads of their own: lockstep, endings, and planners that behave badly. */
#include "fixture.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>

TestSuite(life, .init = rehearsal_begin, .fini = fixture_end);

#define TWO_JOBS                                                 \
    "agents:\n  head: {}\n  R: {actions: {rest: {takes: 5s}}}\n" \
    "script:\n  - {at: 1s, agent: head, do: job, once: true}\n"  \
    "  - {at: 2s, agent: R, do: rest}\n"

static void run_loop(void (*loop)(ckit_client *, void *), void *context, ckit_time until)
{
    open_client("head", (ckit_client_options){.loop = loop, .context = context});
    cr_assert_eq(ckit_run(rehearsal.kit, until), CKIT_OK);
}

/* ---- Lockstep ---- */

/* Shared with no lock: only one planner runs at a time. */
static char diary[1 << 14];

static void keep_diary(ckit_client *self, void *name)
{
    for (int round = 0; round < 40; round++) {
        ckit_client_tell(self, "count(%s) = %d", (char *)name, round);
        double other = ckit_client_number(self, -1, "count(a)");
        ckit_time now = ckit_client_now(self);
        sprintf(diary + strlen(diary), "%s %g %lld\n", (char *)name, other, (long long)now);
        ckit_client_sleep(self, CKIT_MILLISECONDS(round % 3));
    }
}

static void three_keep_a_diary(void)
{
    *diary = '\0';
    prepare(NULL, CREW);
    open_client("R1", (ckit_client_options){.loop = keep_diary, .context = "a"});
    open_client("R2", (ckit_client_options){.loop = keep_diary, .context = "b"});
    run_loop(keep_diary, "c", CKIT_FOREVER);
}

Test(life, simulated_runs_repeat)
{
    static char first[sizeof diary];
    three_keep_a_diary();
    assert_has(diary, "a 39 ");
    memcpy(first, diary, sizeof diary);
    for (int run = 0; run < 5; run++) {
        three_keep_a_diary();
        cr_assert_str_eq(diary, first);
    }
}

static void never_sleep(ckit_client *self, void *calls)
{
    while (ckit_client_is_open(self)) {
        ckit_client_tell(self, "wrong(");
        ckit_client_now(self);
        *(int *)calls += 2;
    }
}

Test(life, a_loop_that_never_sleeps_cannot_stop_the_clock)
{
    int calls = 0;
    prepare(NULL, CREW);
    run_loop(never_sleep, &calls, CKIT_MILLISECONDS(100));
    strike();
    cr_assert(calls >= 1000 && calls < 1200, "%d calls", calls);
}

/* ---- Endings ---- */

static void take_a_job(ckit_client *self)
{
    ckit_client_offer(self, NULL, 0, "job");
    ckit_client_tell(self, "alive");
    ckit_client_free(ckit_client_next(self, 0, CKIT_FOREVER));
}

static void take_a_job_and_return(ckit_client *self, void *context)
{
    (void)context;
    take_a_job(self);
}

Test(life, work_is_lost_when_the_loop_returns)
{
    prepare(NULL, TWO_JOBS "  - {at: 3s, agent: head, ask: alive}\n");
    run_loop(take_a_job_and_return, NULL, CKIT_FOREVER);
    assert_has(rehearsal.events, "1.0 head ended job lost");
    assert_has(rehearsal.events, "3.000 head answer\n");
    assert_has(rehearsal.events, "7.0 R ended rest done");
}

typedef struct sleeper {
    sem_t woken, gone;
    ckit_status late_call;
} sleeper;

static void take_a_job_and_hang(ckit_client *self, void *context)
{
    sleeper *stuck = context;
    take_a_job(self);
    sem_wait(&stuck->woken);
    stuck->late_call = ckit_client_tell(self, "back");
}

static void say_gone(void *context)
{
    sem_post(&((sleeper *)context)->gone);
}

Test(life, one_that_never_calls_again_is_named_and_the_mission_goes_on)
{
    sleeper stuck;
    sem_init(&stuck.woken, 0, 0);
    sem_init(&stuck.gone, 0, 0);
    prepare(NULL, TWO_JOBS);
    open_client("head", (ckit_client_options){.loop = take_a_job_and_hang,
                                              .destroy = say_gone,
                                              .context = &stuck,
                                              .think_limit = CKIT_MILLISECONDS(500)});
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    assert_has(complaints, "error: the planner of head made no call for 0.5 s of real time");
    assert_has(rehearsal.events, "1.0 head ended job lost");
    assert_has(rehearsal.events, "7.0 R ended rest done");
    strike();
    sem_post(&stuck.woken);
    sem_wait(&stuck.gone);
    cr_assert_eq(stuck.late_call, CKIT_NOT_FOUND);
}

static void cycle_for_ever(ckit_client *self, void *cycles)
{
    for (;; ++*(int *)cycles)
        ckit_client_sleep(self, CKIT_SECONDS(1));
}

Test(life, a_loop_with_no_end_is_ended_with_the_run)
{
    int cycles = 0;
    prepare(NULL, CREW);
    run_loop(cycle_for_ever, &cycles, CKIT_SECONDS(10.5));
    strike();
    cr_assert_eq(cycles, 12);
}

static void count_destruction(void *count)
{
    ++*(int *)count;
}

Test(life, a_loop_does_not_start_in_a_kit_that_never_runs)
{
    int count = 0;
    prepare(ckit_loop_create(NULL), CREW);
    open_client("head", (ckit_client_options){.loop = cycle_for_ever,
                                              .destroy = count_destruction,
                                              .context = &count});
    strike();
    cr_assert_eq(count, 1);
}

Test(life, every_call_fails_once_the_run_is_over)
{
    prepare(NULL, CREW);
    take_head(CKIT_SECONDS(5));
    cr_assert_eq(ckit_client_do(client, NULL, "go"), CKIT_LOST);
    cr_assert_not(ckit_client_is_open(client));
    cr_assert_eq(ckit_client_sleep(client, 1), CKIT_NOT_FOUND);
    cr_assert_eq(ckit_client_now(client), -1);
    assert_has(ckit_client_error()->message, "the run is over");
}

Test(life, a_second_role_of_one_name_is_refused)
{
    prepare(ckit_loop_create(NULL), CREW);
    cr_assert_null(ckit_client_create(ckit_agent_find(rehearsal.kit, "R1"), NULL));
    cr_assert_eq(ckit_client_error()->status, CKIT_EXISTS);
    cr_assert_null(ckit_client_create(ckit_agent_find(rehearsal.kit, "nobody"), NULL));
}

/* ---- Several threads ---- */

static void *read_one_event(void *kind)
{
    const ckit_session_event *event = ckit_client_next(client, 0, CKIT_FOREVER);
    *(int *)kind = event ? (int)event->kind : -1;
    ckit_client_free(event);
    return NULL;
}

Test(life, a_thread_that_reads_events_does_not_take_the_report_that_another_waits_for)
{
    pthread_t reader;
    int kind = -1;
    prepare(ckit_loop_create(NULL), CREW);
    take_head(CKIT_SECONDS(20));
    pthread_create(&reader, NULL, read_one_event, &kind);
    for (int i = 0; i < 200; i++)
        cr_assert_eq(ckit_client_do(client, NULL, "trip"), CKIT_FAILED);
    ckit_client_send(client, "head", "stop");
    pthread_join(reader, NULL);
    cr_assert_eq(kind, CKIT_SESSION_MESSAGE);
}

/* ---- A reader that stalls ---- */

enum { CHANGES = 100000, GAUGES = 10 };

static void flood(ckit *kit, void *role)
{
    static int sent;
    const ckit_term *gauge = ckit_int(kit, sent % GAUGES);
    ckit_tell(role, ckit_compound(kit, "gauge", 1, &gauge), ckit_int(kit, sent));
    if (++sent < CHANGES)
        ckit_after(kit, CKIT_MILLISECONDS(0.1), NULL, flood, role);
}

static void measure(ckit_role *role, void *bytes)
{
    *(size_t *)bytes = ckit_memory_used(ckit_role_kit(role));
}

Test(life, a_stalled_reader_costs_bounded_memory_and_ends_with_the_last_values)
{
    ckit *kit = ckit_sim_create(NULL);
    ckit_agent *agent = ckit_agent_create(kit, "head", NULL);
    ckit_after(kit, CKIT_SECONDS(1), NULL, flood, ckit_role_create(agent, NULL));
    client = ckit_client_create(agent, &(ckit_client_options){.name = "reader"});
    ckit_client_run(client, CKIT_FOREVER);
    ckit_client_watch(client, NULL, "gauge(?n)");
    ckit_client_sleep(client, CKIT_SECONDS(60));
    size_t bytes = 0, events = 0;
    ckit_client_call(client, measure, &bytes);
    cr_assert_lt(bytes, 256 << 10);

    int64_t last[GAUGES] = {0};
    const ckit_session_event *event;
    for (; (event = ckit_client_next(client, 0, 0))->kind == CKIT_SESSION_CHANGE; events++) {
        for (size_t i = 0; i < event->change.count; i++) {
            const ckit_fact *fact = event->change.solutions[i].facts;
            last[ckit_as_int(ckit_arg(fact->key, 0))] = ckit_as_int(fact->value);
        }
        ckit_client_free(event);
    }
    ckit_client_free(event);
    cr_assert_leq(events, CKIT_SESSION_BACKLOG + 1);
    for (int i = 0; i < GAUGES; i++)
        cr_assert_eq(last[i], CHANGES - GAUGES + i);
}
