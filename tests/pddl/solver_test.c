/* The built-in searches and their limits. */
#include "texts.h"

static const ckit_pddl_options optimal = {.optimal = true};

Test(solver, a_goal_that_holds_needs_no_steps)
{
    assert_plan(solve(ROADS, TRIP("(and (at a) (not (at b)))"), NULL), "");
    assert_plan(solve(ROADS, TRIP("(and)"), &optimal), "");
}

Test(solver, no_plan_is_proved)
{
    assert_error(solve(ROADS, TRIP("(road c a)"), NULL), CKIT_PDDL_NO_PLAN,
                 "no actions can ever make (road c a) true");
    assert_error(solve(ROADS, TRIP("(and (at b) (at c))"), NULL), CKIT_PDDL_NO_PLAN, "no state");
    assert_error(solve(ROADS, TRIP("(and (at b) (at c))"), &optimal), CKIT_PDDL_NO_PLAN,
                 "no state");
}

static bool avoids_a_to_b(const ckit_pddl_step *step, void *context)
{
    (void)context;
    return strcmp(step->arguments[0], "a") != 0 || strcmp(step->arguments[1], "b") != 0;
}

Test(solver, a_plan_uses_only_the_steps_that_are_allowed)
{
    assert_plan(solve(ROADS, TRIP("(at c)"), &(ckit_pddl_options){.allows = avoids_a_to_b}),
                "(go a d)(go d b)(go b c)");
}

static bool at_once(void *context)
{
    (void)context;
    return true;
}

Test(solver, a_search_gives_up_at_its_limits)
{
    /* Twelve pigeons, eleven holes. */
    const char *domain = "(define (domain d) (:types bird hole) (:predicates (in ?b) (full ?h))"
                         "(:action put :parameters (?b - bird ?h - hole)"
                         " :precondition (and (not (in ?b)) (not (full ?h)))"
                         " :effect (and (in ?b) (full ?h))))";
    const char *problem = "(define (problem p) (:objects a b c d e f g h i j k l - bird"
                          " m n o p q r s t u v w - hole) (:goal (and (in a) (in b) (in c) (in d)"
                          " (in e) (in f) (in g) (in h) (in i) (in j) (in k) (in l))))";
    ckit_pddl_effort first = {0}, second = {0};
    ckit_pddl_options options = {.time_limit = CKIT_MILLISECONDS(2)};
    assert_error(solve(domain, problem, &options), CKIT_PDDL_GAVE_UP, "time limit of 0.002 s");
    options.repeatable = true;
    options.effort = &first;
    solve(domain, problem, &options);
    options.effort = &second;
    assert_error(solve(domain, problem, &options), CKIT_PDDL_GAVE_UP, "time limit");
    cr_assert(first.states > 1 && first.states == second.states && first.time == second.time);

    assert_error(solve(domain, problem, &(ckit_pddl_options){.memory_limit = 1 << 18}),
                 CKIT_PDDL_GAVE_UP, "memory limit of 0.25 MiB");
    assert_error(solve(domain, problem, &(ckit_pddl_options){.interrupted = at_once}),
                 CKIT_PDDL_GAVE_UP, "interrupted");
}

/* ---- Random tasks, against a breadth-first search over sets of bits ---- */

enum { FACTS = 7, ACTIONS = 22, TASKS = 300 };

typedef struct conjunction {
    unsigned present, absent;
} conjunction;

static unsigned draw(uint64_t *seed)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)(*seed >> 40);
}

static conjunction write_conjunction(FILE *text, uint64_t *seed, int size)
{
    conjunction drawn = {0};
    fputs("(and", text);
    while (size-- > 0) {
        unsigned fact = draw(seed) % FACTS, negated = draw(seed) % 3 == 0;
        *(negated ? &drawn.absent : &drawn.present) |= 1U << fact;
        fprintf(text, negated ? "(not (f%u))" : "(f%u)", fact);
    }
    fputs(")", text);
    return drawn;
}

static bool holds(conjunction tested, unsigned state)
{
    return (state & tested.present) == tested.present && !(state & tested.absent);
}

/* From the state where only f0 holds; -1 if there is no way. */
static int shortest(const conjunction *needs, const conjunction *effects, conjunction goal)
{
    unsigned queue[1 << FACTS] = {1}, count = 1;
    int steps[1 << FACTS] = {[1] = 1};
    for (unsigned i = 0; i < count; i++) {
        if (holds(goal, queue[i]))
            return steps[queue[i]] - 1;
        for (int a = 0; a < ACTIONS; a++) {
            unsigned next = (queue[i] & ~effects[a].absent) | effects[a].present;
            if (holds(needs[a], queue[i]) && !steps[next])
                steps[queue[count++] = next] = steps[queue[i]] + 1;
        }
    }
    return -1;
}

static int try_random_task(uint64_t seed)
{
    char domain[4096], problem[256];
    conjunction needs[ACTIONS], effects[ACTIONS];
    FILE *text = fmemopen(domain, sizeof domain, "w");
    fputs("(define (domain d) (:predicates (f0) (f1) (f2) (f3) (f4) (f5) (f6))", text);
    for (int a = 0; a < ACTIONS; a++) {
        fprintf(text, "(:action a%d :precondition ", a);
        needs[a] = write_conjunction(text, &seed, 2);
        fputs(" :effect ", text);
        effects[a] = write_conjunction(text, &seed, 2);
        fputs(a + 1 < ACTIONS ? ")" : "))", text);
    }
    fclose(text);
    text = fmemopen(problem, sizeof problem, "w");
    fputs("(define (problem p) (:init (f0)) (:goal ", text);
    int length = shortest(needs, effects, write_conjunction(text, &seed, 4));
    fputs("))", text);
    fclose(text);

    outcome greedy = solve(domain, problem, NULL), best = solve(domain, problem, &optimal);
    ckit_pddl_status expected = length < 0 ? CKIT_PDDL_NO_PLAN : CKIT_PDDL_OK;
    cr_assert(greedy.error.status == expected && best.error.status == expected, "%s\n%s", domain,
              problem);
    cr_assert(length < 0 || best.length == (size_t)length, "%s\n%s", domain, problem);
    return length;
}

Test(solver, both_searches_agree_with_a_blind_one_on_random_tasks)
{
    int unsolvable = 0, long_plans = 0;
    for (uint64_t seed = 0; seed < TASKS; seed++) {
        int length = try_random_task(seed);
        unsolvable += length < 0;
        long_plans += length >= 4;
    }
    cr_assert(unsolvable > 20 && long_plans > 20, "%d, %d", unsolvable, long_plans);
}
