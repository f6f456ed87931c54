/* Actions that take virtual time. */
#include "rehearsal.h"

TestSuite(simulated, .init = rehearsal_begin, .fini = rehearsal_end);

#define DOING(task, actions) \
    "agents:\n  a:\n    actions: {" actions "}\n    goals: [{do: " task "}]\n"
#define URGENT "script: [{at: 1s, agent: a, do: flee, priority: 1}]\n"

Test(simulated, an_action_takes_its_time_and_may_fail)
{
    assert_has(simulate(DOING("go", "go: {takes: 20s}")), "20.0 a ended go done");
    assert_has(simulate(DOING("go", "go: ")), "0.0 a ended go done");
    assert_lacks(simulate(DOING("go", "go: {takes: forever}")), "ended");
    const char *events = simulate(DOING("go", "go: {takes: 2, fails: true, tell: there}"));
    assert_has(events, "2.0 a ended go failed");
    assert_lacks(events, "there");
}

Test(simulated, success_changes_facts_with_the_pattern_bound)
{
    const char *events = simulate("agents:\n"
                                  "  a:\n"
                                  "    facts: [fire(shed), fire(barn)]\n"
                                  "    actions:\n"
                                  "      douse(?place):\n"
                                  "        takes: 1s\n"
                                  "        forget: fire(?place)\n"
                                  "        tell:\n"
                                  "          last(?self): ?place\n"
                                  "    goals: [{do: douse(shed)}]\n");
    assert_has(events, "1.0 a fact fire(shed)=\n");
    assert_has(events, "1.0 a fact last(a)=shed\n");
    assert_lacks(events, "1.0 a fact fire(barn)");
}

Test(simulated, a_bound_value_that_its_merge_refuses_fails_the_action)
{
    assert_has(
        simulate("merge: {water: sum}\n" DOING("fill(lots)", "fill(?n): {tell: {water: '?n'}}")),
        "a ended fill(lots) failed: ");
}

Test(simulated, the_most_specific_pattern_that_matches_is_used)
{
    assert_has(simulate(DOING("go(a)", "go: {}, go(?x): {}, go(a): {takes: 1s}")), "1.0 a ended");
    assert_has(simulate(DOING("go(b)", "go: {}, go(?x): {takes: 1s}, go(a): {}")), "1.0 a ended");
    assert_has(simulate(DOING("'go(a, b)'", "'go(?z, ?y)': {}, 'go(?a, b)': {takes: 1s}")),
               "1.0 a ended");
    assert_has(simulate(DOING("'go(b, b)'", "'go(?z, ?y)': {}, 'go(?a, ?a)': {takes: 1s}")),
               "1.0 a ended");
    assert_has(simulate(DOING("go(a)", "go(?self): {takes: 1s}, go: {takes: 7s}")), "1.0 a ended");
    assert_has(simulate(DOING("go(b)", "go(?self): {takes: 1s}, go: {takes: 7s}")), "7.0 a ended");
}

Test(simulated, the_lower_price_wins)
{
    assert_has(simulate("agents:\n"
                        "  g: {members: [a, b], goals: [{do: go}]}\n"
                        "  a: {actions: {go: {price: 2}}}\n"
                        "  b: {actions: {go: {price: 1.5}}}\n"),
               "b started go");
}

Test(simulated, the_slot_is_held_while_it_stops)
{
    const char *events = simulate("until: 9s\n" DOING(
        "go", "go: {takes: 2s, stops_in: 3s, tell: there}, flee: {takes: 9s}") URGENT);
    assert_has(events, "4.0 a started flee\n");
    assert_lacks(events, "there");
}

Test(simulated, one_that_overruns_its_stop_limit_is_lost_and_keeps_the_slot)
{
    const char *events = simulate("until: 9s\n" DOING(
        "go", "go: {takes: forever, stops_in: 5s, stop_limit: 2s}, flee: {}") URGENT);
    assert_has(events, "3.0 a ended go lost");
    assert_has(events, "6.0 a started flee\n");
}

Test(simulated, mistakes_have_their_place)
{
    assert_mistake(DOING("go", "go: {take: 1s}"), "3:20:", "did you mean \"takes\"?");
    assert_mistake(DOING("go", "go: {takes: ever}"), "3:27:", "or forever");
    assert_mistake(DOING("go", "go: {price: cheap}"), "3:27:", "number");
    assert_mistake(DOING("go", "go: {stop_limit: 0}"), "3:32:", "more than 0");
    assert_mistake(DOING("go", "go: 5s"), "3:19:", "expected a map");
    assert_mistake(DOING("go", "go: {}, 7: {}"), "3:23:", "not a task");
}

#define GOING_WHEN(condition)                                   \
    simulate("agents:\n  b:\n    facts: {leader: b, next: c}\n" \
             "    actions: {go: {}}\n    goals: [{do: go, when: '" condition "'}]\n")

Test(simulated, self_is_a_value_on_either_side_of_a_comparison)
{
    assert_has(GOING_WHEN("leader = ?l and ?l = ?self"), "started go");
    assert_has(GOING_WHEN("leader = ?l and ?self = ?l"), "started go");
    assert_has(GOING_WHEN("next = ?n and ?self < ?n"), "started go");
    assert_has(GOING_WHEN("leader and ?self = b"), "started go");
    assert_has(GOING_WHEN("leader and not ?self = c"), "started go");
    assert_lacks(GOING_WHEN("next = ?n and ?self >= ?n"), "started go");
    assert_lacks(GOING_WHEN("leader and ?self != b"), "started go");
}

#define DRAINING(facts, amount)                                            \
    "agents:\n  a:\n    facts: " facts "\n"                                \
    "    roles: {spare: {facts: {fuel(a): 900}}}\n"                        \
    "    actions: {go(?n): {takes: 1s, add: {fuel(?self): " amount "}}}\n" \
    "    goals: [{do: go(3)}, {do: go(0.5)}]\n"

Test(simulated, add_changes_the_value_that_the_role_itself_holds)
{
    const char *events = simulate(DRAINING("{fuel(a): 50}", "-20"));
    assert_has(events, "1.0 a fact fuel(a)=30\n");
    assert_has(events, "2.0 a fact fuel(a)=10\n");
    events = simulate(DRAINING("{}", "'?n'"));
    assert_has(events, "1.0 a fact fuel(a)=3\n");
    assert_has(events, "2.0 a fact fuel(a)=3.5\n");
    assert_has(simulate(DRAINING("{fuel(a): 9223372036854775807}", "1")),
               "1.0 a fact fuel(a)=9.22337");
}

Test(simulated, add_takes_only_numbers)
{
    assert_has(load(DRAINING("{}", "lots")), "a number to add");
}
