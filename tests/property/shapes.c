/* The same individuals give the same answers under every shape of hierarchy. */
#include "seeds.h"

#include <criterion/criterion.h>
#include <string.h>

enum { GROUPS = 5, QUESTIONS = 16 };
enum shape { FLAT, CHAIN, TREE, SHARED, SHAPE_COUNT };

/* What all the answers of one run add up to, whatever the order of their solutions. */
struct answers {
    uint64_t digest[QUESTIONS];
    size_t asked, solutions;
};

static uint64_t mix(uint64_t digest, const char *text)
{
    for (; *text; text++)
        digest = (digest ^ (unsigned char)*text) * 1000003;
    return digest;
}

static void on_answer(ckit_role *role, const ckit_answer *answer, void *context)
{
    struct answers *answers = context;
    ckit *kit = ckit_role_kit(role);
    uint64_t sum = 1 + answer->truth;

    for (size_t i = 0; i < answer->count; i++) {
        const ckit_solution *solution = &answer->solutions[i];
        uint64_t digest = mix(0, ckit_text(kit, solution->bindings));

        for (size_t j = 0; j < solution->fact_count; j++)
            digest = mix(mix(digest, ckit_text(kit, solution->facts[j].key)),
                         ckit_text(kit, solution->facts[j].value));
        sum += digest;
    }
    answers->digest[answers->asked++] = sum;
    answers->solutions += answer->count;
}

static void arrange(struct scenario *scenario, enum shape shape)
{
    for (size_t i = 1; i < MAX_AGENTS; i++) {
        size_t groups = i < GROUPS ? i : GROUPS;

        for (int superiors = shape == SHARED ? 3 : 1; superiors > 0; superiors--) {
            size_t group = shape == FLAT ? 0 : shape == CHAIN ? i - 1 : below(scenario, groups);

            ckit_add_member(scenario->agents[group], scenario->agents[i]);
        }
    }
}

/* Every shape draws its individuals, facts and questions from the same point of the seed. */
static struct answers question(struct scenario *scenario, enum shape shape)
{
    struct answers answers = {0};
    uint64_t random;

    scenario->features = KNOWLEDGE;
    scenario->agent_count = MAX_AGENTS;
    for (size_t i = 0; i < MAX_AGENTS; i++)
        create_agent(scenario, i);
    random = scenario->random;
    arrange(scenario, shape);
    scenario->random = random;
    for (size_t i = 0; i < QUESTIONS; i++) {
        const ckit_term *condition = ckit_keep(some_condition(scenario));

        for (int changes = 0; changes < 4; changes++) {
            change_facts(scenario->players[GROUPS + below(scenario, MAX_AGENTS - GROUPS)][0]);
            run_for(scenario, CKIT_SECONDS(0.1));
        }
        ckit_ask(scenario->players[0][0]->role, condition, NULL, on_answer, &answers);
        ask_and_compare(scenario->players[0][0], condition);
        ckit_release(scenario->kit, condition);
        run_for(scenario, CKIT_SECONDS(1));
    }
    return answers;
}

static size_t solutions_seen;

static void compare_shapes(struct scenario *scenario, uint64_t seed)
{
    struct answers flat = question(scenario, FLAT);

    solutions_seen += flat.solutions;
    if (flat.asked != QUESTIONS)
        fail(scenario, "only %zu questions are answered", flat.asked);
    for (enum shape shape = CHAIN; shape < SHAPE_COUNT; shape++) {
        struct scenario *other = scenario_create(seed, false, scenario->dump);
        struct answers answers = question(other, shape);

        if (other->failure[0])
            fail(scenario, "in shape %d, %s", shape, other->failure);
        if (memcmp(answers.digest, flat.digest, sizeof flat.digest) != 0)
            fail(scenario, "shape %d answers otherwise than a flat group", shape);
        scenario_destroy(other);
    }
}

Test(shapes, give_the_same_answers)
{
    if (for_each_seed(30, compare_shapes))
        cr_expect_geq(solutions_seen, 200);
}
