/* Makes and frees a mind, contains its faults, and collects its garbage. */
#include "mind/mind.h"

#include "kit/mail.h"
#include "mind/failure.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_MAX_DEPTH 100000
#define DEFAULT_MAX_INTENTIONS 100000
#define DEFAULT_MAX_EFFORT 10000000

struct attempt {
    struct mind *mind;
    void (*work)(struct mind *mind, void *context);
    void *context;
};

static void take_options(struct mind *mind, const ckit_agentspeak_options *given)
{
    ckit_agentspeak_options *options = &mind->options;
    if (given)
        *options = *given;
    if (!options->max_depth)
        options->max_depth = DEFAULT_MAX_DEPTH;
    if (!options->max_intentions)
        options->max_intentions = DEFAULT_MAX_INTENTIONS;
    if (!options->max_effort)
        options->max_effort = DEFAULT_MAX_EFFORT;
    size_t size = options->selectors ? options->selectors->size : 0;
    if (size)
        memcpy(&mind->selectors, options->selectors,
               size < sizeof mind->selectors ? size : sizeof mind->selectors);
}

struct mind *mind_create(const ckit_agentspeak_program *program,
                         const ckit_agentspeak_options *options)
{
    struct mind *mind = calloc(1, sizeof *mind);
    if (!mind)
        return NULL;
    struct ring *rings[] = {&mind->intentions,    &mind->usual.events, &mind->usual.ready,
                            &mind->atomic.events, &mind->atomic.ready, &mind->listening,
                            &mind->asking,        &mind->ended,        &mind->mailbox};
    for (size_t i = 0; i < sizeof rings / sizeof *rings; i++)
        ring_init(rings[i]);
    heap_inherit(&mind->heap, &program->heap);
    mind->program = program;
    take_options(mind, options);
    return mind;
}

void mind_destroy(struct mind *mind)
{
    intentions_destroy(mind);
    mail_destroy(mind);
    index_destroy(&mind->beliefs);
    index_destroy(&mind->plans);
    index_destroy(&mind->records);
    free(mind->happened.items);
    heap_destroy(&mind->heap);
    free(mind);
}

static void collect(struct mind *mind, void *unused)
{
    struct heap *heap = &mind->heap;
    (void)unused;
    bool full = heap_begin_collection(heap);
    if (full) {
        index_tenure(heap, &mind->beliefs);
        index_tenure(heap, &mind->plans);
        index_tenure(heap, &mind->records);
    }
    intentions_mark(mind);
    mail_mark(mind);
    for (size_t i = 0; i < mind->happened.count; i++)
        heap_mark(heap, mind->happened.items[i]);
    heap_sweep(heap, full);
}

/* ---- Faults ---- */

void mind_renew_effort(struct mind *mind)
{
    mind->heap.effort_left = mind->options.max_effort;
}

static void run_attempt(void *context)
{
    const struct attempt *attempt = context;
    attempt->work(attempt->mind, attempt->context);
}

static bool try_work(struct mind *mind, void (*work)(struct mind *, void *), void *context)
{
    if (heap_try(&mind->heap, run_attempt, &(struct attempt){mind, work, context}))
        return true;
    mind->dead = !mind->heap.fault.code;
    return false;
}

static void blame(struct mind *mind, void *context)
{
    const struct fault *fault = context;
    if (mind->current && mind->current->top)
        fail_goal(mind->current->top, fault->code, fault->message);
    else
        mind_note(mind, "warning", fault->message);
}

static void abandon(struct mind *mind, void *context)
{
    const struct fault *fault = context;
    mind_note(mind, "warning", fault->message);
    if (mind->current)
        intention_drop(mind->current);
}

/* The limit on effort is lifted, so that a failure is never cut short by what caused it. */
static void recover(struct mind *mind)
{
    struct fault fault = mind->heap.fault;
    int64_t effort_left = mind->heap.effort_left;
    mind->heap.effort_left = INT64_MAX;
    if (!try_work(mind, blame, &fault) && !mind->dead)
        try_work(mind, abandon, &fault);
    mind->heap.effort_left = effort_left;
}

static void tidy(struct mind *mind)
{
    mind->current = NULL;
    mind->excuses = NULL;
    heap_commit(&mind->heap);
    intentions_tidy(mind);
    index_tidy(&mind->beliefs);
    index_tidy(&mind->plans);
    index_tidy(&mind->records);
    if (heap_needs_collecting(&mind->heap))
        try_work(mind, collect, NULL);
}

bool mind_attempt(struct mind *mind, void (*work)(struct mind *mind, void *context), void *context)
{
    if (mind->dead)
        return false;
    mind_renew_effort(mind);
    bool succeeded = try_work(mind, work, context);
    if (!succeeded && !mind->dead)
        recover(mind);
    if (!mind->dead)
        tidy(mind);
    if (mind->dead) {
        mind_note(mind, "warning", "the planner has run out of memory, and stops");
        ckit_role_destroy(mind->role);
    }
    return succeeded && !mind->dead;
}

/* ---- The kit ---- */

void mind_require(struct mind *mind, bool succeeded)
{
    if (!succeeded)
        heap_raise(&mind->heap, "refused", "%s", ckit_last_error(mind->kit)->message);
}

ckit_id mind_after(struct mind *mind, ckit_time delay, ckit_timer_fn fn, void *context)
{
    return ckit_after(mind->kit, delay, &(ckit_timer_options){.role = mind->role}, fn, context);
}

void mind_cancel_timer(struct mind *mind, ckit_id *timer)
{
    if (*timer)
        ckit_cancel(mind->kit, *timer);
    *timer = 0;
}

void mind_note(struct mind *mind, const char *name, const char *text)
{
    ckit_note(mind->kit, ckit_role_agent(mind->role), name, ckit_string(mind->kit, text));
}

const char *mind_name(const struct mind *mind)
{
    return ckit_agent_name(ckit_role_agent(mind->role));
}

/* SplitMix64. */
double mind_random(struct mind *mind)
{
    uint64_t bits = mind->random += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}
