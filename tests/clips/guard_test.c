/* Rules that behave badly end their own planner, and nothing else. */
#include "rules.h"

#include <stdio.h>

TestSuite(guard, .init = rules_begin, .fini = rehearsal_end);

/* The rule `bad` does `action` on line 2, while the planner holds a task. */
static void assert_contained(const char *constructs, const char *action, const char *cause)
{
    char rules[1024];
    snprintf(rules, sizeof rules, "%s\n(defrule bad ?job <- (job) => %s)", constructs, action);
    const char *events = run_rules(rules, HEAD "      step_limit: 200000\n"
                                               "      think_limit: 4m\n"
                                               "      tasks: {job: (job)}\n"
                                               "      actions: {(go ?to): 'go(?to)'}\n"
                                               "    goals: [{do: job, once: true}]\n");
    assert_has(rehearsal.diagnostics, "2:0: ");
    assert_has(rehearsal.diagnostics, "in the planner of head, rule bad ");
    assert_has(rehearsal.diagnostics, cause);
    assert_has(events, "head ended job lost");
    assert_has(events, "5.0 other ended rest done");
}

Test(guard, loops_are_stopped)
{
    static const char cause[] = "went on for 200000 steps";
    assert_contained("", "(while TRUE do)", cause);
    assert_contained("", "(loop-for-count 1000000000000 (+ 1 1))", cause);
    assert_contained("", "(while TRUE (eval \"(while TRUE do)\"))", cause);
    assert_contained("", "(retract ?job) (assert (job))", cause);
}

Test(guard, recursion_is_stopped)
{
    static const char cause[] = "recursed too deeply";
    assert_contained("(deffunction f () (f))", "(f)", cause);
    assert_contained("(deffunction f (?n) (+ 1 (f ?n) (f ?n)))", "(f 1)", cause);
    assert_contained("(defgeneric g) (defmethod g () (g))", "(g)", cause);
    assert_contained("(defmessage-handler INTEGER m () (send ?self m))", "(send 1 m)", cause);
    assert_contained("(defglobal ?*code* = \"(eval ?*code*)\")", "(eval ?*code*)", cause);
    assert_contained("(defclass A (is-a USER)) (defmessage-handler A init () (make-instance of A))",
                     "(make-instance of A)", cause);
}

Test(guard, recursion_that_ends_is_left_alone)
{
    run_sound_rules("(deffunction sum (?n) (if (= ?n 0) then 0 else (+ ?n (sum (- ?n 1)))))\n"
                    "(defrule r => (printout t (sum 1000) crlf))",
                    HEAD);
    cr_assert_str_eq(printed, "500500\n");
}

Test(guard, exit_ends_only_the_planner)
{
    assert_contained("", "(exit 7) (go on)", "called (exit) with status 7");
    assert_lacks(rehearsal.diagnostics, "warning");
    assert_lacks(rehearsal.events, "go(on)");
    assert_contained("", "(eval \"(exit)\")", "warning: in the planner");
}

Test(guard, memory_is_bounded)
{
    assert_contained("", "(bind ?m (create$ a)) (while TRUE (bind ?m (create$ ?m ?m ?m ?m)))",
                     "filled the 256 MiB");
}

Test(guard, an_error_in_a_rule_is_reported_at_the_rule)
{
    assert_contained("(defglobal ?*zero* = 0)", "(div 1 ?*zero*)", "divide by zero");
    assert_contained("", "(go ?job)", "cannot do (go ?to): an argument is");
}

Test(guard, rules_cannot_clear_the_engine_under_themselves)
{
    assert_contained("", "(clear)", "Clear cannot continue");
}

Test(guard, rules_have_no_console)
{
    run_sound_rules("(defrule r => (printout t (read) \" \" (readline) crlf) (printout t tail))",
                    HEAD);
    assert_has(printed, "EOF EOF\n");
}

Test(guard, rules_that_act_for_ever_cannot_stop_the_clock)
{
    run_sound_rules("(defrule r => (while TRUE (look)))",
                    "until: 200ms\n" HEAD "      actions: {(look): {ask: fire}}\n");
    cr_assert_eq(ckit_now(rehearsal.kit), CKIT_MILLISECONDS(200));
}

Test(guard, a_slow_rule_is_given_up_and_stops)
{
    const char *events = run_rules("(defrule bad (job) => (while TRUE do))",
                                   HEAD "      step_limit: 1000000000000\n"
                                        "      think_limit: 1s\n"
                                        "      tasks: {job: (job)}\n"
                                        "    goals: [{do: job, once: true}]\n");
    assert_has(rehearsal.diagnostics, "the planner of head made no call for 1 s");
    assert_has(events, "head ended job lost");
}

Test(guard, loading_is_guarded_too)
{
    write_file("missions/r.clp", "(deffunction f () (f))\n(defglobal ?*x* = (f))");
    assert_has(load(HEAD), "recursed too deeply");
    write_file("missions/r.clp", "(defglobal ?*x* = (exit))");
    assert_has(load(HEAD), "called (exit)");
    cr_assert_null(rehearsal.mission);
}
