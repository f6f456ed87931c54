/* The check of invariant 5 passes readers that agree with the sources, and fails the others. */
#include "feed.h"

enum { READER = 1 };

/* C is below G along two paths, through A and through B. */
static void set_up(void)
{
    feed_begin();
    agent("G", NULL);
    agent("A", "G");
    agent("B", "G");
    agent("C", "A");
    FEED(JOINED, .agent = "C", .peer = "B");
}

TestSuite(knowledge, .init = set_up, .fini = feed_end);

static void tell(const char *holder, const char *key, const char *value, int64_t stamp)
{
    FEED(FACT, .agent = holder, .role = holder, .term = term(key), .value = term(value),
         .number = stamp);
}

static void hook(const char *pattern, const char *comparison)
{
    FEED(HOOK, .agent = "G", .id = READER, .term = term(pattern), .value = term(comparison));
}

static void believe(const char *key, const char *value)
{
    FEED(BELIEF, .agent = "G", .id = READER, .term = term(key), .value = term(value));
}

static void watch(const char *watcher, const char *condition, const char *via)
{
    FEED(WATCH, .agent = watcher, .role = watcher, .id = READER, .term = term(condition),
         .peer = via);
    FEED(CHANGE, .id = READER, .answer = &(ckit_answer){.truth = CKIT_FALSE});
}

static void change(ckit_truth truth, bool added, const char *key, const char *value)
{
    ckit_fact fact = {.key = term(key), .value = term(value)};
    ckit_solution solution = {.facts = &fact, .fact_count = 1};
    ckit_answer answer = {.truth = truth,
                          .solutions = &solution,
                          .count = added,
                          .removed = &solution,
                          .removed_count = !added};

    FEED(CHANGE, .id = READER, .answer = &answer);
}

static const ckit_term *product(ckit *maker, const ckit_term *a, const ckit_term *b, void *context)
{
    (void)context;
    return ckit_int(maker, ckit_as_int(a) * ckit_as_int(b));
}

Test(knowledge, every_merge_accepts_its_result_and_no_other)
{
    static const struct {
        ckit_merge merge;
        const char *a, *b, *c, *right, *wrong;
    } cases[] = {
        {CKIT_MERGE_LATEST, "x", "y", "z", "y", "z"},
        {CKIT_MERGE_VOTE, "y", "y", "x", "y", "x"},
        {CKIT_MERGE_VOTE, "z", "x", "y", "x", "y"},
        {CKIT_MERGE_SUM, "1", "2", "4", "7", "11"},
        {CKIT_MERGE_SUM, "0.1", "0.2", "4", "4.3", "4.31"},
        {CKIT_MERGE_MIN, "2", "1.5", "4", "1.5", "2"},
        {CKIT_MERGE_MAX, "2", "9", "4", "9", "4"},
        {CKIT_MERGE_MEAN, "1", "2", "6", "3.0", "3"},
        {CKIT_MERGE_COUNT, "x", "x", "x", "3", "4"},
        {CKIT_MERGE_ANY, "false", "true", "false", "true", "false"},
        {CKIT_MERGE_ALL, "true", "false", "true", "false", "true"},
        {CKIT_MERGE_OWN, "z", "y", "x", "x", "y"},
        {CKIT_MERGE_CUSTOM, "2", "3", "5", "30", "150"},
    };

    hook("k", NULL);
    checker_set_custom_merge(checker, term("k"), product, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        FEED(MERGE, .term = term("k"), .number = cases[i].merge);
        tell("A", "k", cases[i].a, 2);
        tell("B", "k", cases[i].b, 2);
        tell("C", "k", cases[i].c, 1);
        believe("k", cases[i].right);
        expect_calm(NULL);
        believe("k", cases[i].wrong);
        expect_calm("invariant 5: the hook of G on k lacks");
    }
}

Test(knowledge, a_hook_that_keeps_a_leavers_fact_fails)
{
    hook("at(?who)", NULL);
    tell("C", "at(C)", "5", 1);
    believe("at(C)", "5");
    FEED(LEFT, .agent = "C", .peer = "A");
    expect_calm(NULL);
    FEED(LEFT, .agent = "C", .peer = "B");
    expect_calm("keeps a solution that does not hold: at(C) = 5");
    believe("at(C)", NULL);
    expect_calm(NULL);
}

Test(knowledge, a_hook_with_a_comparison_may_drift_but_not_cross)
{
    hook("fuel(_)", "fuel(_) < 30");
    tell("A", "fuel(A)", "80", 1);
    expect_calm(NULL);
    tell("A", "fuel(A)", "20", 2);
    expect_calm("misses a crossing");
    believe("fuel(A)", "25");
    expect_calm(NULL);
    tell("A", "fuel(A)", "30", 3);
    expect_calm("misses a crossing back");
}

Test(knowledge, a_watcher_must_follow_not_and_and)
{
    watch("G", "fire(?p) and not wet(?p)", NULL);
    tell("A", "fire(shed)", "true", 1);
    expect_calm("the watch of G");
    change(CKIT_TRUE, true, "fire(shed)", "true");
    expect_calm(NULL);
    tell("B", "wet(barn)", "true", 2);
    tell("B", "wet(shed)", "false", 3);
    expect_calm(NULL);
    tell("B", "wet(shed)", "true", 4);
    expect_calm("keeps a solution");
}

Test(knowledge, a_watcher_with_the_wrong_truth_fails)
{
    watch("G", "door", NULL);
    tell("A", "door", "false", 1);
    change(CKIT_TRUE, true, "door", "false");
    expect_calm("should be false");
}

Test(knowledge, a_change_that_does_not_follow_from_the_last_fails_at_once)
{
    watch("G", "door", NULL);
    change(CKIT_FALSE, false, "door", "true");
    expect_fault("loses a solution that it never had");
}

Test(knowledge, looking_up_is_checked_while_the_superior_is_one)
{
    watch("A", "door", "G");
    tell("B", "door", "true", 1);
    expect_calm("the watch of A on door lacks");
    FEED(LEFT, .agent = "A", .peer = "G");
    expect_calm(NULL);
}

Test(knowledge, desires_are_facts)
{
    hook("desires(_, _)", NULL);
    FEED(WANTED, .agent = "A", .role = "A", .work = 1, .term = term("fly"),
         .flags = CKIT_FLAG_OWNED);
    FEED(WAITING, .agent = "A", .work = 1, .reason = "nobody offers it");
    expect_calm("lacks a solution: desires(A, fly)");
}
