/* Mistakes in what a mission says, each found without running it. */
#include "rehearsal.h"

TestSuite(mistakes, .init = rehearsal_begin, .fini = rehearsal_end);

/* The goal is on line 4, from column 9. */
#define GOAL(keys) "agents:\n  a:\n    goals:\n      - " keys "\n    actions: {go: {}}\n"
/* The entry is on line 3, from column 5. */
#define ENTRY(keys) "agents: {g: {members: [a]}, a: {actions: {go: {}}}}\nscript:\n  - " keys "\n"

Test(mistakes, all_are_reported_in_the_order_of_the_file)
{
    cr_assert_str_eq(load("script: [{at: soon, agent: crew, ask: water}]\n"
                          "agents:\n"
                          "  crew: {members: [crame], slots: 0}\n"
                          "  crane: {}\n"
                          "untill: 5s\n"),
                     "1:15: found \"soon\", but expected a duration such as 250ms, 5s, 2m or 1h, "
                     "up to 100 years\n"
                     "3:20: unknown agent \"crame\"; did you mean \"crane\"?\n"
                     "3:35: found \"0\", but expected a whole number from 1 to 1000000\n"
                     "5:1: unknown key \"untill\"; did you mean \"until\"?\n");
}

Test(mistakes, an_unknown_word_gets_the_nearest_or_the_choices)
{
    assert_mistake("agents: {a: {Facts: {}}}", "1:14:", "did you mean \"facts\"?");
    assert_mistake(GOAL("{do: go, priorty: 1}"), "4:18:", "did you mean \"priority\"?");
    assert_mistake(ENTRY("{at: 1, agent: a, tel: x}"), "3:23:", "did you mean \"tell\"?");
    assert_mistake("merge: {w: average}\nagents: {}", "1:12:", "use latest, vote, sum,");
}

Test(mistakes, another_format_version_is_the_only_error)
{
    assert_mistake("ckit: 2\nrobots: {}\n", "1:7:", "expected 1");
}

Test(mistakes, faults_and_links_must_name_hosts)
{
    assert_mistake(ENTRY("{at: 1s, crash: aa}"), "", "unknown host \"aa\"; did you mean \"a\"?");
    assert_mistake(ENTRY("{at: 1s, cut: [a, a]}"), "", "both of these are on \"a\"");
    assert_mistake(ENTRY("{at: 1s, heal: [g]}"), "", "between two hosts");
    assert_mistake(ENTRY("{at: 1s, pause: a, crash: g}"), "", "one fault");
    assert_mistake(ENTRY("{at: 1s, pause: a, one_way: true}"), "", "one_way");
    assert_mistake(ENTRY("{restart: a}"), "", "\"at\" is missing");
    assert_mistake("network: {loss: 20}\nagents: {}", "1:17:", "0.2 or 20%");
    assert_mistake("network: {bandwidth: 0}\nagents: {}", "1:22:", "at least 1");
}

Test(mistakes, keys_about_lost_contact_are_checked_and_accepted)
{
    cr_assert_str_empty(load("lease: 3s\ngone_after: 30s\n" GOAL("{do: go, offline: true}")));
    assert_mistake("lease: 0\nagents: {}", "1:8:", "more than 0");
    assert_mistake(GOAL("{do: go, offline: yes}"), "4:27:", "true or false");
}

Test(mistakes, a_cycle_comes_with_its_path)
{
    assert_mistake("agents:\n  a: {members: [b]}\n  b: {members: [c]}\n  c: {members: [a]}\n",
                   "4:17:", "cycle, a > b > c > a;");
    assert_mistake("agents: {a: {members: [a]}}", "1:24:", "cycle, a > a;");
}

Test(mistakes, names_and_ranges_must_add_up)
{
    assert_mistake("agents: {R1..R4: {}, R3..R6: {}}",
                   "1:22:", "\"R3\" is already defined by R1..R4");
    assert_mistake("agents: {R8..R1: {}}", "1:10:", "not a range");
    assert_mistake("agents: {R1..8: {}}", "1:10:", "not a range");
    assert_mistake("agents: {g: {members: [R1..R9]}, R1..R4: {}}", "1:24:", "unknown agent \"R5\"");
    assert_mistake("agents: {g: {members: [R1..R4, R2]}, R1..R4: {}}", "1:32:", "listed twice");
    assert_mistake("agents: {g: {members: a}, a: {}}", "1:23:", "expected a list");
    assert_mistake("agents: {a: {roles: {a: {}}}}", "1:22:", "agent's own role");
}

#define PAIR(size) \
    "agents:\n  g: {members: [R1, R2], team: {go: " size "}}\n  R1..R3: {actions: {go: {}}}\n"

Test(mistakes, a_team_must_fit_its_group)
{
    assert_mistake(PAIR("3"), "2:37:", "it needs 3, and g has 2 members");
    assert_mistake(PAIR("0"), "2:37:", "a team's size");
    assert_mistake(PAIR("2..1"), "2:37:", "a team's size");
    cr_assert_str_empty(load(PAIR("2..4")));
    cr_assert_str_empty(load(PAIR("3") "script: [{at: 1s, agent: R3, join: g}]"));
}

Test(mistakes, a_task_that_nobody_offers_is_an_error_only_when_strict)
{
    assert_mistake(GOAL("{do: og(home)}"), "4:14:", "nobody offers og(home); did you mean \"go\"?");
    assert_mistake(ENTRY("{at: 1, agent: g, cancel: stay}"), "3:31:", "nobody offers stay");
    assert_mistake("agents: {g: {members: [a], team: {og: 1}}, a: {actions: {go: {}}}}",
                   "1:35:", "did you mean \"go\"?");
    rehearsal.options.strict = false;
    assert_has(load(GOAL("{do: stay}")), "4:14: warning: nobody offers stay");
    cr_assert_not_null(rehearsal.mission);
}

#define APART(keys) "agents:\n  g: {goals: [{" keys "}]}\n  a: {actions: {go(home): {}}}\n"

Test(mistakes, an_offer_must_be_below_the_goal_and_fit_it)
{
    assert_mistake(APART("do: go(home)"), "2:20:", "nobody offers go(home) in g or below it");
    assert_mistake(APART("do: go(away)"), "2:20:", "do not fit the offer go(home)");
    cr_assert_str_empty(load(APART("do: go(?x), when: far(?x), escalate: true")));
    assert_has(load(APART("do: go(home)") "script: [{at: 1s, agent: a, join: g}]"),
               "2:20: warning: nobody offers go(home) in g until a `join`");
    cr_assert_not_null(rehearsal.mission);
}

Test(mistakes, variables_must_be_bound)
{
    assert_mistake(GOAL("{do: go(?x)}"), "4:14:", "?x is unbound");
    assert_mistake(GOAL("{do: go(_), when: at(_)}"), "4:14:", "_ is unbound");
    assert_mistake(GOAL("{do: go(?x), when: not at(?x)}"), "4:14:", "?x is unbound");
    assert_mistake("agents: {a: {facts: {at(?me): 1}}}", "1:22:", "?me is unbound");
    assert_mistake("agents: {a: {actions: {go(?to): {tell: at(?too)}}}}",
                   "1:40:", "?too is unbound");
}

Test(mistakes, a_bad_term_is_reported_at_its_fault)
{
    assert_mistake(GOAL("do: go(a b)"), "4:18:", "expected `,` or `)`");
    assert_mistake(GOAL("do: 'go(é b)'"), "4:19:", "expected `,` or `)`");
    assert_mistake(GOAL("do: 12"), "4:13:", "not a task");
    assert_mistake(GOAL("{do: go, when: 12}"), "4:24:", "");
    assert_mistake(GOAL("{do: go, until: 10m}"), "4:25:", "timeout: 10m");
}

Test(mistakes, a_value_must_suit_its_merge)
{
    assert_mistake("merge: {w: sum}\nagents: {a: {facts: {w(x): lots}}}",
                   "2:28:", "w merges by sum, which cannot take lots; give it a number");
    assert_mistake("merge: {w: any}\n" ENTRY("{at: 1, agent: a, tell: {w: 1}}"),
                   "4:33:", "true or false");
    assert_mistake("merge: {w(x): sum}\nagents: {}", "1:9:", "write only \"w\"");
    assert_mistake("agents: {a: {facts: ['intends(a, b)']}}", "1:22:", "kit's own");
}

Test(mistakes, an_actuator_must_be_a_constituent)
{
    assert_mistake(ENTRY("{at: 1, agent: g, do: go, prefer: A}"), "3:39:", "did you mean \"a\"?");
    assert_mistake(ENTRY("{at: 1, agent: a, do: go, actuator: g}"), "3:41:", "not a member of a");
    assert_mistake(ENTRY("{at: 1, agent: g, do: go, actuator: a, prefer: a}"), "3:52:", "keep one");
}

Test(mistakes, a_script_entry_must_be_whole)
{
    assert_mistake(ENTRY("{agent: a, ask: x}"), "3:5:", "\"at\" is missing");
    assert_mistake(ENTRY("{at: 1, ask: x}"), "3:5:", "\"agent\" is missing");
    assert_mistake(ENTRY("{at: 1, agent: a}"), "3:5:", "nothing happens");
    assert_mistake(ENTRY("{at: 1, agent: a, ask: x, priority: 1}"), "3:31:", "goes with `do`");
    assert_mistake(ENTRY("{at: 1, agent: a, join: a}"), "3:29:", "itself");
    assert_mistake(ENTRY("{at: 1, agent: g, leave: a}"), "3:30:", "never a member");
}

Test(mistakes, hosts_must_be_clear)
{
    assert_mistake("agents:\n  g: {host: x, members: [a]}\n  h: {host: y, members: [a]}\n  a: {}",
                   "4:3:", "give it a `host`");
    assert_mistake("agents: {a: {host: base}, b: {}}\n"
                   "network: {links: [{between: [a, b], latency: 1s}]}",
                   "2:30:", "a is on \"base\"");
    assert_mistake("agents: {a: {host: base}, b: {}}\n"
                   "network: {links: [{between: [bass, b], latency: 1s}]}",
                   "2:30:", "did you mean \"base\"?");
}

Test(mistakes, a_bound_variable_is_no_fact)
{
    assert_mistake(GOAL("{do: go, when: 'n = ?n', until: '?n > 3'}"), "4:", "mentions no fact");
    assert_mistake(GOAL("{do: go, when: 'n = ?n', until: 'a and ?n'}"), "4:", "not a fact");
    assert_mistake(GOAL("{do: go, when: '?self = a'}"), "4:", "mentions no fact");
}

Test(mistakes, an_ordering_against_a_bare_word_gets_a_warning)
{
    assert_has(load(GOAL("{do: go, when: 'fuel(?r) < reserve'}")),
               "warning: `fuel(?r) < reserve` compares with the word");
    cr_assert_str_empty(load(GOAL("{do: go, when: 'name < \"m\"'}")));
    cr_assert_str_empty(load(GOAL("{do: go, when: 'mode = reserve'}")));
}

#define CREW(keys)                                                                      \
    "agents:\n  g: {members: [a, b], roles: {arm: {actions: {go: {}}}, leg: {}}, " keys \
    "}\n  a: {actions: {go: {}}}\n  b: {actions: {rest: {}}}\n"

Test(mistakes, an_actuator_must_offer_the_task)
{
    assert_mistake(CREW("goals: [{do: go, actuator: b}]"), "2:", "b does not offer go");
    assert_mistake(CREW("goals: [{do: go, actuator: leg}]"), "2:", "leg does not offer go");
    assert_mistake(CREW("goals: [{do: go, actuator: g}]"), "2:", "g does not offer go");
    cr_assert_str_empty(load(CREW("goals: [{do: go, actuator: a}, {do: go, actuator: arm}]")));
}

Test(mistakes, enough_members_must_offer_a_teams_task)
{
    assert_mistake(CREW("team: {go: 2}"), "2:", "needs 2, and 1 of the members of g offers it");
    cr_assert_str_empty(load(CREW("team: {go: all}")));
}
