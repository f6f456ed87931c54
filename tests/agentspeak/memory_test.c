/* Running out of memory, and not running out. */
#include "scarcity.h"
#include "stage.h"

#include <stdlib.h>

size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static void *allocate(size_t size, void *context)
{
    (void)context;
    return __real_malloc(size);
}

static void release(void *block, void *context)
{
    (void)context;
    free(block);
}

static void count_ending(const ckit_event *event, void *endings)
{
    if (strcmp(event->name, "warning") == 0 || strcmp(ckit_name(event->term), "end") == 0)
        ++*(int *)endings;
}

/* False if the program neither reached its end, nor said why not. */
static bool ends_one_way_or_another(void)
{
    static const ckit_allocator allocator = {allocate, release, NULL};
    static const char text[] = "r(X) :- p(X). !g. +!g <- +p(1); .send(self, askOne, r(_), _); "
                               "!h |&| .wait(1); .print(end). +!h <- work. -!h.";
    int endings = 0;
    ckit_status status;
    ckit_agentspeak_program *program =
        ckit_agentspeak_load(NULL, &(ckit_agentspeak_load_options){.text = text}, &status);
    if (!program)
        return status == CKIT_NO_MEMORY;
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.kit.allocator = &allocator});
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE), count_ending, &endings);
    endings += !ckit_agentspeak_create(ckit_agent_create(kit, "a", NULL), program, NULL);
    ckit_run(kit, CKIT_FOREVER);
    ckit_destroy(kit);
    ckit_agentspeak_free(program);
    return endings > 0;
}

Test(memory, each_allocation_can_fail)
{
    size_t turn = 0;
    for (bool has_failed = true; has_failed;) {
        allocation_countdown = ++turn;
        bool ended = ends_one_way_or_another();
        has_failed = allocation_countdown == 0;
        allocation_countdown = 0;
        cr_assert(ended, "silence after allocation %zu failed", turn);
    }
    cr_assert_gt(turn, 100);
}

static void weigh(const ckit_event *event, void *weights)
{
    ((size_t *)weights)[ckit_name(event->term)[0] - '0'] =
        __sanitizer_get_current_allocated_bytes();
}

Test(memory, a_loop_runs_in_constant_space)
{
    size_t weights[2] = {0};
    if (!__sanitizer_get_current_allocated_bytes)
        cr_skip_test("only a sanitizer says how much is allocated");
    ckit *kit = ckit_agent_kit(
        stage_agent("!g. +!g <- !n(100, _); .print(0); !n(10000, _); .print(1). +!n(0, end). "
                    "+!n(N, R) <- .concat(s, N, S); -+last(S); !!other; !n(N - 1, R). +!other."));
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE), weigh, weights);
    cr_assert_str_eq(stage_run(), "0 1 ");
    cr_assert_lt(weights[1], weights[0] + 100000);
}

Test(memory, what_beliefs_hold_outlasts_every_collection)
{
    assert_prints("!g. +!g <- .set.create(S); +bag(S); .concat(a, b, T); +p(T); +p(T)[k(f(T))]; "
                  "!fill(1000); ?bag(B); ?p(_)[k(K)]; .print(.length(B), K). +!fill(0). "
                  "+!fill(N) : bag(S) <- M = N mod 7; .concat(s, M, T); .set.add(S, f(T)); "
                  "-+last(N, T); !fill(N - 1).",
                  "7f(\"ab\") ");
}
