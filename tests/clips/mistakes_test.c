/* What loading a mission says of its rule files and its mapping block. */
#include "rules.h"

#include <stdio.h>

TestSuite(mistakes, .init = rules_begin, .fini = rehearsal_end);

static void assert_bad_rules(const char *rules, const char *place, const char *cause)
{
    write_file("missions/r.clp", rules);
    assert_mistake(HEAD "      actions: {(go ?to): 'go(?to)'}\n", place, cause);
}

Test(mistakes, in_a_rule_file_have_their_line)
{
    assert_bad_rules("; one\n(defrule a =>\n  (fly))", "3:0:",
                     "Missing function declaration for fly. Define it, or map it under `actions`.");
    assert_bad_rules("\r\n\r\n(defrule a => (go))\r\n", "3:0:", "go expected exactly 1 argument");
    assert_bad_rules("(deffunction go (?to)\n ?to)\n(defrule a (b) ?c =>)", "3:0:", "Syntax Error");
    assert_bad_rules("\n(defrule a (b \"c) =>)\n\n", "2:0:", "never closed");
    assert_bad_rules("(defrule a =>)\n\n(defrul b =>)\n", "3:0:", "beginning of a construct");
    assert_bad_rules("(reset)\n(set-stratgy breadth)\n", "2:0:", "declaration for set-stratgy");
    assert_bad_rules("(clear)\n(load \"rules.clp\")\n", "2:0:", "clips: [a.clp, b.clp]");
}

Test(mistakes, are_all_reported)
{
    write_file("missions/r.clp", "(defrule a => (fly))\n(defrule b =>)\n(defrule c => (swim))\n");
    assert_has(load(HEAD), "1:0: ");
    assert_has(rehearsal.diagnostics, "3:0: ");
}

Test(mistakes, a_file_that_cannot_be_read_is_named)
{
    assert_mistake(HEAD, "10:14:", "cannot read missions/r.clp: No such file");
    assert_mistake("agents: {a: {planner: {clips: .}}}", "1:31:", "not a file");
    assert_mistake("agents: {a: {planner: {clips: []}}}", "1:31:", "a path");
    FILE *file = fopen("missions/r.clp", "wb");
    fwrite("\xff\xfe(\0d\0", 1, 6, file);
    fflush(file);
    assert_mistake(HEAD, "10:14:", "save it as UTF-8");
    fseek(file, 17 << 20, SEEK_SET);
    fputc(' ', file);
    fclose(file);
    assert_mistake(HEAD, "10:14:", "at most 16 MiB");
}

Test(mistakes, deep_brackets_are_refused)
{
    static char rules[200001];
    memset(rules, '(', 100000);
    memset(rules + 100000, ')', 100000);
    assert_bad_rules(rules, "1:0:", "nested at most 200 deep");
}

#define IN(section, entry) HEAD "      " section ":\n        " entry "\n"

Test(mistakes, in_the_mapping_have_their_place)
{
    write_file("missions/r.clp", "(deftemplate tank (slot level)) (defrule a (fire ?) =>)");
    assert_mistake(HEAD "      fact: {}\n", "11:7:", "did you mean \"facts\"?");
    assert_mistake(IN("facts", "fire(?p): fire"), "12:19:", "one CLIPS pattern");
    assert_mistake(IN("facts", "fire(?p): (fire ?p) (b)"), "12:19:", "one CLIPS pattern");
    assert_mistake(IN("facts", "fire(?p): (fire ?q)"), "12:19:", "?q has no value");
    assert_mistake(IN("facts", "fire(?p: (fire ?p)"), "12:", "cannot read");
    assert_mistake(IN("facts", "'?a < 3': (fire ?a)"), "12:9:", "?a");
    assert_mistake(IN("facts", "fuel = ?n: (tank (height ?n))"), "12:20:", "Invalid slot height");
    assert_mistake(IN("tasks", "7: (fire a)"), "12:9:", "not a task");
    assert_mistake(IN("tasks", "job: {together: true}"), "12:14:", "fact");
    assert_mistake(IN("messages", "a and b: (fire a)"), "12:9:", "not by a condition");
    assert_mistake(IN("actions", "go: go"), "12:9:", "one CLIPS pattern");
    assert_mistake(IN("actions", "(go ?a ?a): go"), "12:9:", "different variables");
    assert_mistake(IN("actions", "(go (home)): go"), "12:9:", "different variables");
    assert_mistake(IN("actions", "(go ?a): go(?b)"), "12:18:", "?b has no value");
    assert_mistake(IN("actions", "(go): {do: a, tell: b}"), "12:15:", "one verb");
    assert_mistake(IN("actions", "(go): {tell: b, wait: false}"), "12:31:", "goes with `do`");
    assert_mistake(IN("actions", "(go): {do: a, priority: high}"), "12:33:", "an integer");
    assert_mistake(IN("actions", "(go): {sense: all}"), "12:23:", "`sense: true`");
    assert_mistake(IN("actions", "(go): {sleep: long}"), "12:23:", "a duration");
    assert_mistake(IN("actions", "(go): {send: hello}"), "12:15:", "to");
    assert_mistake(IN("actions", "(go ?a): a\n        (go home): b"), "13:9:", "mapped already");
    assert_mistake(IN("actions", "(assert (tank (size ?s))): go"), "12:36:", "Invalid slot size");
}

Test(mistakes, a_fact_that_no_rule_uses_is_a_warning)
{
    write_file("missions/r.clp", "(defrule a (fire ?) =>)");
    assert_has(load(IN("facts", "fire(?p): (fier ?p)")),
               "12:19: warning: (fier ?p) is a fact that");
    cr_assert_not_null(rehearsal.mission);
}

Test(mistakes, a_task_that_the_rules_do_not_offer_is_found)
{
    write_file("missions/r.clp", "(defrule a (job) =>)");
    assert_mistake(IN("tasks", "job: (job)") "    goals: [{do: jobs}]\n", "13:", "jobs");
}
