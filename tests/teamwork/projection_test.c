/* Projection's laws, from section 4.2 of the paper, on random plans. Plans are compared as text. */
#include "drill.h"

DRILL_SUITE(projection);

enum { ROLE_COUNT = 3, EVERYONE = (1 << ROLE_COUNT) - 1, SEEDS = 100 };

/* Random steps, and the same with `skip` for each step whose role is not in `group`. */
typedef struct sample {
    const char *whole, *blanked;
} sample;

static sample wrapped(const char *opening, sample a, const char *between, sample b, const char *end)
{
    return (sample){text_of("%s%s%s%s%s", opening, a.whole, between, b.whole, end),
                    text_of("%s%s%s%s%s", opening, a.blanked, between, b.blanked, end)};
}

static sample random_steps(uint64_t *seed, unsigned group, int depth)
{
    unsigned kind = depth == 0 ? 0 : draw(seed, 8), role = draw(seed, ROLE_COUNT);
    if (kind == 0) {
        const char *step =
            text_of("r%u: %sa%u\n", role, draw(seed, 4) ? "" : "wait ", draw(seed, 1000));
        return (sample){step, group >> role & 1 ? step : "skip\n"};
    }
    sample a = random_steps(seed, group, depth - 1), b = random_steps(seed, group, depth - 1);
    static const char *const shapes[][3] = {
        {"", "", ""},
        {"", "skip\n", ""},
        {"parallel\n", "and\n", "end\n"},
        {"if c\n", "", "end\n"},
        {"if c\n", "elif d\n", "end\n"},
        {"while c\n", "end\n", ""},
        {"each c(_)\n", "end\nif d\nelse\n", "end\n"},
    };
    return wrapped(shapes[kind - 1][0], a, shapes[kind - 1][1], b, shapes[kind - 1][2]);
}

static const ckit_term *parsed(const char *steps)
{
    const char *text = text_of("plan p\nrole r0\nrole r1\nrole r2\n%send\n", steps);
    const ckit_term *plans = ckit_plans_parse(drill.kit, "p", text, strlen(text), NULL, NULL);
    cr_assert_not_null(plans, "%s", text);
    return ckit_plan_steps(plans, "p");
}

static const ckit_term *onto(const ckit_term *steps, unsigned group)
{
    const ckit_term *roles[ROLE_COUNT];
    size_t count = 0;
    for (unsigned role = 0; role < ROLE_COUNT; role++)
        if (group >> role & 1)
            roles[count++] = ckit_string(drill.kit, text_of("r%u", role));
    return ckit_plan_project(drill.kit, steps, ckit_list(drill.kit, count, roles));
}

static const char *shown(const ckit_term *steps)
{
    return ckit_plan_text(drill.kit, steps);
}

static const char *projected(const char *steps, unsigned group)
{
    return shown(onto(parsed(steps), group));
}

static uint64_t seed_number;

static void assert_same(const char *a, const char *b)
{
    cr_assert_str_eq(a, b, "seed %llu:\n%s\nis not\n%s", (unsigned long long)seed_number, a, b);
}

/* Calls `law` with two random plans and a random group, neither empty nor everyone. */
static void for_all(void (*law)(sample a, sample b, unsigned group))
{
    drill.kit = ckit_sim_create(NULL);
    for (seed_number = 1; seed_number <= SEEDS; seed_number++) {
        uint64_t seed = seed_number;
        unsigned group = 1 + draw(&seed, EVERYONE - 1);
        sample a = random_steps(&seed, group, 3), b = random_steps(&seed, group, 2);
        law(a, b, group);
        ckit_run(drill.kit, CKIT_FOREVER); /* which frees the terms */
    }
}

static void empty_plan(sample a, sample b, unsigned group)
{
    (void)b, (void)group;
    const char *plain = shown(parsed(a.whole));
    assert_same(shown(parsed(text_of("%sskip\n", a.whole))), plain);
    assert_same(shown(parsed(text_of("skip\n%s", a.whole))), plain);
    assert_same(shown(parsed(text_of("parallel\n%sand\nskip\nend\n", a.whole))), plain);
    assert_same(shown(parsed(text_of("parallel\nskip\nand\n%send\n", a.whole))), plain);
    assert_same(shown(parsed(text_of("if c\nskip\nend\n%swhile c\nend\n", a.whole))), plain);
    assert_same(shown(parsed(plain)), plain);
}

Test(projection, the_empty_plan_is_a_unit_and_an_empty_block_is_empty)
{
    for_all(empty_plan);
}

static void distribution(sample a, sample b, unsigned group)
{
    static const char *const shapes[][3] = {{"", "", ""},
                                            {"parallel\n", "and\n", "end\n"},
                                            {"if c\n", "else\n", "end\n"},
                                            {"while c\n", "", "end\n"}};
    sample left = {a.whole, projected(a.whole, group)},
           right = {b.whole, projected(b.whole, group)};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        sample both = wrapped(shapes[i][0], left, shapes[i][1], right, shapes[i][2]);
        assert_same(projected(both.whole, group), shown(parsed(both.blanked)));
    }
}

Test(projection, it_distributes_over_every_construct)
{
    for_all(distribution);
}

/* The lines that are steps of the group, in order and without their indentation. */
static const char *steps_in(const char *text, unsigned group)
{
    const char *steps = "";
    for (; *text; text = strchr(text, '\n') + 1) {
        text += strspn(text, " ");
        if (*text == 'r' && group >> (text[1] - '0') & 1)
            steps = text_of("%s%.*s\n", steps, (int)strcspn(text, "\n"), text);
    }
    return steps;
}

static unsigned proper_parts;

static void own_steps(sample a, sample b, unsigned group)
{
    (void)b;
    const char *part = projected(a.whole, group);
    assert_same(part, shown(parsed(a.blanked)));
    assert_same(steps_in(part, EVERYONE), steps_in(a.whole, group));
    proper_parts += strcmp(part, "skip\n") != 0 && strcmp(part, shown(parsed(a.whole))) != 0;
}

Test(projection, it_keeps_the_groups_steps_in_order_and_no_others)
{
    for_all(own_steps);
    cr_assert_gt(proper_parts, SEEDS / 2);
}

static void levels(sample a, sample b, unsigned group)
{
    (void)b;
    const ckit_term *steps = parsed(a.whole);
    assert_same(shown(onto(steps, EVERYONE)), shown(steps));
    assert_same(shown(onto(steps, 0)), "skip\n");
    for (unsigned inner = 0; inner <= EVERYONE; inner++)
        assert_same(shown(onto(onto(steps, group), inner)), shown(onto(steps, group & inner)));
}

Test(projection, through_a_group_it_is_as_if_made_directly)
{
    for_all(levels);
}

Test(projection, an_empty_branch_stays_if_a_later_one_would_take_its_cases)
{
    drill.kit = ckit_sim_create(NULL);
    static const char steps[] = "if c\nr0: a\nelif d\nr1: b\nelse\nr0: e\nend\n";
    assert_text(projected(steps, 1 << 1), "if c\n  skip\nelif d\n  r1: b\nend\n");
}
