/* Calls the blocking API from many threads at once, for ThreadSanitizer, which cannot run
 * Criterion. It exits with 0 only if every call gave the right result and no race was seen. */
#include <ckit/blocking.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, ROUNDS = 100, ENDINGS = 20 };

#define CHECK(condition) ((condition) ? (void)0 : give_up(__LINE__, #condition))

static void give_up(int line, const char *condition)
{
    fprintf(stderr, "races.c:%d: not %s (%s)\n", line, condition, ckit_client_error()->message);
    abort();
}

/* ---- A robot, which is a loop on a thread that its client owns ---- */

static atomic_int jobs_done, robots_freed;

static void robot(ckit_client *client, void *context)
{
    (void)context;
    ckit_client_offer(client, NULL, 0, "job");
    for (const ckit_session_event *event; (event = ckit_client_next(client, 0, CKIT_FOREVER));) {
        if (event->kind == CKIT_SESSION_INSTRUCTION) {
            jobs_done++;
            ckit_client_progress(client, event->id, "%p", (const void *)event->instruction.task);
            ckit_client_finish(client, event->id, CKIT_DONE, NULL, NULL);
        }
        ckit_client_free(event);
    }
}

static void count_freed(void *context)
{
    (void)context;
    robots_freed++;
}

static ckit_client *lead_two_robots(ckit *kit, ckit_time until)
{
    ckit_agent *group = ckit_agent_create(kit, "group", NULL);
    for (const char *const *name = (const char *const[]){"a", "b", NULL}; *name; name++) {
        ckit_agent *member = ckit_agent_create(kit, *name, NULL);
        CHECK(ckit_add_member(group, member) == CKIT_OK);
        CHECK(ckit_client_create(member,
                                 &(ckit_client_options){.loop = robot, .destroy = count_freed}));
    }
    ckit_client *client = ckit_client_create(group, NULL);
    CHECK(ckit_client_run(client, until) == CKIT_OK);
    return client;
}

/* ---- The head's threads ---- */

typedef struct worker {
    pthread_t thread;
    ckit_client *client;
    int number;
    const ckit_answer *kept; /* read by another thread, after the kit has gone */
} worker;

static void *work(void *argument)
{
    worker *self = argument;
    for (int round = 0; round < ROUNDS; round++) {
        CHECK(ckit_client_tell(self->client, "count(%d) = %d", self->number, round) == CKIT_OK);
        CHECK(ckit_client_number(self->client, -1, "count(%d)", self->number) == round);
        CHECK(ckit_client_do(self->client, NULL, "job(%d, %d)", self->number, round) == CKIT_DONE);
        CHECK(ckit_client_tell(self->client, "bad(%d", self->number) == CKIT_SYNTAX);
        CHECK(ckit_client_error()->status == CKIT_SYNTAX);
        ckit_client_free(self->kept);
        CHECK((self->kept = ckit_client_ask(self->client, NULL, "count(%d)", self->number)));
    }
    return NULL;
}

static void *work_until_the_end(void *argument)
{
    worker *self = argument;
    while (ckit_client_is_open(self->client)) {
        ckit_client_tell(self->client, "busy(%d)", self->number);
        ckit_client_do(self->client, NULL, "job");
        ckit_client_free(ckit_client_next(self->client, 0, 0));
    }
    CHECK(ckit_client_sleep(self->client, 1) == CKIT_NOT_FOUND);
    return NULL;
}

static void run_workers(worker *workers, ckit_client *client, void *(*function)(void *))
{
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.client = client, .number = i};
        CHECK(pthread_create(&workers[i].thread, NULL, function, &workers[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    CHECK(ckit_client_close(client) == CKIT_OK);
}

static void many_threads_share_a_client(ckit *kit)
{
    worker workers[THREADS];
    jobs_done = robots_freed = 0;
    run_workers(workers, lead_two_robots(kit, CKIT_FOREVER), work);
    CHECK(jobs_done == THREADS * ROUNDS && robots_freed == 2);
    for (int i = 0; i < THREADS; i++) {
        CHECK(ckit_as_int(workers[i].kept->solutions->facts->value) == ROUNDS - 1);
        ckit_client_free(workers[i].kept);
    }
}

static void the_run_ends_under_them(ckit *kit, int milliseconds)
{
    worker workers[THREADS];
    robots_freed = 0;
    run_workers(workers, lead_two_robots(kit, CKIT_MILLISECONDS(milliseconds)), work_until_the_end);
    CHECK(robots_freed == 2);
}

/* What the API exists to prevent: two threads in one kit. */
static void *read_the_clock(void *kit)
{
    return ckit_now(kit) < 0 ? kit : NULL;
}

static void race_on_purpose(void)
{
    pthread_t thread;
    ckit *kit = ckit_sim_create(NULL);
    CHECK(pthread_create(&thread, NULL, read_the_clock, kit) == 0);
    ckit_run(kit, CKIT_SECONDS(1));
    pthread_join(thread, NULL);
    ckit_destroy(kit);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--race") == 0) {
        race_on_purpose();
        return 0;
    }
    many_threads_share_a_client(ckit_loop_create(NULL));
    many_threads_share_a_client(ckit_sim_create(NULL));
    for (int milliseconds = 0; milliseconds < ENDINGS; milliseconds++) {
        the_run_ends_under_them(ckit_loop_create(NULL), milliseconds);
        the_run_ends_under_them(ckit_sim_create(NULL), milliseconds);
    }
    return 0;
}
