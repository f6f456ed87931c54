/* Beliefs, tasks and messages become facts, and functions and facts become calls of the kit. */
#include "rules.h"

TestSuite(mapping, .init = rules_begin, .fini = rehearsal_end);

#define FACTS "      facts:\n"
#define TASKS "      tasks:\n"
#define ACTIONS "      actions:\n"
#define GO ACTIONS "        (go ?to): go(?to)\n"
#define SCRIPT "script:\n"

/* ---- Facts ---- */

Test(mapping, a_belief_is_a_fact_for_as_long_as_it_holds)
{
    run_sound_rules("(deftemplate tank (slot robot) (slot level))\n"
                    "(defrule seen (tank (robot ?r) (level ?l)) => (printout t ?r \" \" ?l crlf))\n"
                    "(defrule none (not (tank)) => (printout t none crlf))",
                    HEAD FACTS "        fuel(?r) = ?l: (tank (robot ?r) (level ?l))\n" SCRIPT
                               "  - {at: 1s, agent: R1, tell: {fuel(R1): 80}}\n"
                               "  - {at: 2s, agent: R1, tell: {fuel(R1): 7.5}}\n"
                               "  - {at: 3s, agent: R1, forget: fuel(R1)}\n");
    cr_assert_str_eq(printed, "none\nR1 80\nR1 7.5\nnone\n");
}

Test(mapping, no_rule_fires_before_the_members_are_heard)
{
    run_sound_rules("(defrule calm (not (fire)) => (printout t calm crlf))\n"
                    "(defrule alarm (fire) => (printout t alarm crlf))",
                    HEAD FACTS "        fire: (fire)\n" SCRIPT
                               "  - {at: 0, agent: R1, tell: fire}\n");
    cr_assert_str_eq(printed, "alarm\n");
}

Test(mapping, a_step_is_seen_whole)
{
    run_sound_rules("(defrule torn (or (and (a) (not (b))) (and (b) (not (a))))\n"
                    "  => (printout t torn crlf))\n"
                    "(defrule whole (a) (b) => (printout t whole crlf))",
                    HEAD FACTS "        a: (a)\n        b: (b)\n" SCRIPT
                               "  - {at: 1s, agent: R1, tell: [a, b]}\n"
                               "  - {at: 2s, agent: R1, forget: [a, b]}\n");
    cr_assert_str_eq(printed, "whole\n");
}

Test(mapping, solutions_share_a_fact_and_a_false_one_has_none)
{
    run_sound_rules("(defrule on (alarm) => (printout t on (integer (time)) crlf))\n"
                    "(defrule off (not (alarm)) => (printout t off (integer (time)) crlf))",
                    HEAD FACTS "        fire(?place): (alarm)\n" SCRIPT
                               "  - {at: 1s, agent: R1, tell: [fire(a), fire(b)]}\n"
                               "  - {at: 2s, agent: R1, forget: fire(a)}\n"
                               "  - {at: 3s, agent: R1, tell: {fire(b): false}}\n");
    cr_assert_str_eq(printed, "off0\non1\noff3\n");
}

Test(mapping, a_fact_that_the_rules_foresaw_still_goes_with_the_belief)
{
    run_sound_rules("(deffacts hope (at dock))\n"
                    "(defrule away (not (at ?)) => (printout t away (integer (time)) crlf))",
                    HEAD FACTS "        at(?place): (at ?place)\n" SCRIPT
                               "  - {at: 1s, agent: R1, tell: at(dock)}\n"
                               "  - {at: 2s, agent: R1, forget: at(dock)}\n");
    cr_assert_str_eq(printed, "away2\n");
}

Test(mapping, values_have_the_types_that_a_rule_would_write)
{
    run_sound_rules(
        "(defrule show (row $?all) => (progn$ (?v ?all)\n"
        "  (printout t (if (instance-namep ?v) then INSTANCE-NAME else (type ?v)) \" \"))\n"
        "  (printout t crlf) (keep ?all))",
        HEAD FACTS "        row(?items): (row $?items)\n" ACTIONS
                   "        (keep ?items): {tell: 'copy = ?items'}\n" SCRIPT
                   "  - at: 1s\n    agent: R1\n    tell:\n      - 'row([\"a-b\", "
                   "\"a b\", \"7\", \"TRUE\", \"?x\", \"\", true, 1, 1.0, f(x)])'\n");
    cr_assert_str_eq(printed, "SYMBOL STRING STRING STRING STRING STRING SYMBOL INTEGER FLOAT "
                              "INSTANCE-NAME \n");
}

Test(mapping, seven_terms_that_look_alike_stay_distinct)
{
    const char *events = run_sound_rules(
        "(defrule echo (held ?term ?n) => (echo ?term ?n))",
        HEAD FACTS "        held(?term) = ?n: (held ?term ?n)\n" ACTIONS
                   "        (echo ?term ?n): {tell: '?term = ?n'}\n" SCRIPT
                   "  - at: 1s\n    agent: R1\n    tell:\n      held(p): 1\n      held(p(a)): 2\n"
                   "      held(p(a, b)): 3\n      held(p([a, b])): 4\n      held(p(\"a, b\")): 5\n"
                   "      held(p(1)): 6\n      held(p(\"1\")): 7\n");
    static const char *const echoes[] = {" p=1",           " p(a)=2", " p(a, b)=3", " p([a, b])=4",
                                         " p(\"a, b\")=5", " p(1)=6", " p(\"1\")=7"};
    for (size_t i = 0; i < 7; i++)
        assert_has(events, echoes[i]);
    events = run_sound_rules(
        "(defrule echo (one ?x) => (echo ?x))", HEAD FACTS
        "        p(?x): (one ?x)\n" ACTIONS "        (echo ?x): {tell: q(?x)}\n" SCRIPT
        "  - at: 1s\n    agent: R1\n"
        "    tell: [p, p(a), 'p(a, b)', 'p([a, b])', 'p(\"a, b\")', p(1), 'p(\"1\")']\n");
    static const char *const ones[] = {"q(a)=", "q([a, b])=", "q(\"a, b\")=", "q(1)=", "q(\"1\")="};
    for (size_t i = 0; i < 5; i++)
        assert_has(events, ones[i]);
    assert_lacks(events, "q(a, b)");
}

Test(mapping, modules_and_several_files_need_no_edit)
{
    write_file("missions/main.clp", "(defmodule MAIN (export ?ALL))\n"
                                    "(defrule start (declare (auto-focus TRUE)) =>)");
    const char *events = run_sound_rules(
        "(defmodule FIRE) (deftemplate FIRE::blaze (slot at))\n"
        "(deffunction FIRE::go (?to) (printout t walking crlf))\n"
        "(defrule FIRE::douse (declare (auto-focus TRUE)) (blaze (at ?p)) => (go ?p))\n"
        "(reset)\n(run)\n(exit)\n",
        "agents:\n  head:\n    actions: {go: {}}\n    planner:\n      clips: [main.clp, r.clp]\n" GO
            FACTS "        fire(?p): (blaze (at ?p))\n" SCRIPT
        "  - {at: 1s, agent: head, tell: fire(shed)}\n");
    assert_has(events, "ended go(shed) done");
    cr_assert_str_empty(printed);
}

Test(mapping, commands_before_the_run_take_effect)
{
    run_sound_rules("(defrule show (n ?n) => (printout t ?n crlf))\n"
                    "(reset) (set-strategy breadth) (assert (n 1)) (assert (n 2))\n"
                    "(run) (assert (n 3)) (exit)",
                    HEAD);
    cr_assert_str_eq(printed, "1\n2\n");
}

#define SENSE_AND_NAP ACTIONS "        (sense): {sense: true}\n        (nap): {sleep: 2s}\n"

Test(mapping, sensing_brings_back_the_facts_that_rules_have_used_up)
{
    run_sound_rules("(defrule use ?f <- (fire ?p) => (retract ?f) (printout t ?p))\n"
                    "(defrule cycle (declare (salience -1))\n"
                    "  => (printout t . crlf) (nap) (reset) (sense))",
                    "until: 5s\n" HEAD FACTS "        fire(?p): (fire ?p)\n" SENSE_AND_NAP SCRIPT
                    "  - {at: 0s, agent: R1, tell: fire(a)}\n"
                    "  - {at: 1s, agent: R1, tell: fire(b)}\n"
                    "  - {at: 3s, agent: R1, forget: fire(b)}\n");
    cr_assert_str_eq(printed, "a.\nab.\na.\n");
}

Test(mapping, a_file_can_own_its_loop)
{
    const char *events = run_sound_rules(
        "(defrule use ?f <- (fire ?p) => (retract ?f) (printout t ?p (integer (time)) crlf))\n"
        "(defrule work ?j <- (job) => (retract ?j))\n"
        "(deffunction main () (while TRUE do (sense) (run) (nap)))\n(reset)\n(main)\n",
        "until: 7s\n" HEAD FACTS "        fire(?p): (fire ?p)\n" TASKS
        "        job: (job)\n" SENSE_AND_NAP SCRIPT "  - {at: 1s, agent: R1, tell: fire(a)}\n"
        "  - {at: 1s, agent: head, do: job}\n  - {at: 5s, agent: R1, forget: fire(a)}\n");
    cr_assert_str_eq(printed, "a2\na4\n");
    assert_has(events, "4.0 head ended job done");
}

Test(mapping, a_file_from_windows_reads_like_a_clean_one)
{
    run_sound_rules("\xef\xbb\xbf; caf\xc3\xa9\r\n(defrule hi =>\r\n (printout t \"é\" crlf))\r\n",
                    HEAD);
    cr_assert_str_eq(printed, "é\n");
}

/* ---- Actions ---- */

Test(mapping, a_function_waits_and_says_whether_it_was_done)
{
    run_sound_rules("(defrule r => (printout t (go a) (integer (time)) (trip) crlf))",
                    HEAD GO "        (trip): trip\n");
    cr_assert_str_eq(printed, "TRUE10FALSE\n");
}

Test(mapping, constants_choose_among_the_meanings_of_one_function)
{
    const char *events = run_rules(
        "(defrule r => (act walk a) (act \"fall over\") (act 2 TRUE) (act fly a) (act walk b))",
        HEAD ACTIONS "        (act walk ?to): go(?to)\n"
                     "        (act \"fall over\"): trip\n"
                     "        (act 2 TRUE): go(twice)\n");
    assert_has(events, "10.0 head ended go(a) done");
    assert_has(events, "10.0 head ended trip failed");
    assert_has(events, "20.0 head ended go(twice) done");
    assert_has(rehearsal.diagnostics, "rule r called act with [fly, a], which no entry of");
    assert_lacks(events, "go(b)");
}

Test(mapping, what_has_changed_during_an_action_counts_before_the_next_rule)
{
    const char *events = run_sound_rules("(defrule douse (fire ?p) => (go ?p))", HEAD GO FACTS
                                         "        fire(?p): (fire ?p)\n" SCRIPT
                                         "  - {at: 1s, agent: R1, tell: [fire(a), fire(b)]}\n"
                                         "  - {at: 2s, agent: R1, forget: fire(_)}\n");
    assert_has(events, "11.0 head ended go");
    assert_lacks(events, "21.0");
}

Test(mapping, an_asserted_fact_can_be_an_action_with_options)
{
    const char *events = run_sound_rules(
        "(deftemplate order (slot who) (slot to))\n"
        "(defrule r => (assert (order (who R2) (to a)) (order (who R1) (to b))))",
        HEAD ACTIONS "        (assert (order (who ?who) (to ?to))):\n"
                     "          {do: 'go(?to)', actuator: '?who', wait: false, timeout: 4s}\n");
    assert_has(events, "0.0 R2 started go(a)");
    assert_has(events, "0.0 R1 started go(b)");
    assert_has(events, "4.0 head ended go(a) failed");
}

Test(mapping, the_other_verbs_work)
{
    const char *events = run_sound_rules(
        "(defrule r => (note 3) (printout t (noted) (level) (who) crlf) (erase)\n"
        "  (printout t (noted) crlf) (start) (nap 2) (printout t (stop) (stop2) crlf) (pause)\n"
        "  (printout t (enter other) (integer (time)) (quit other) crlf) (greet head))\n"
        "(defrule m (greeting ?from ?n) => (printout t ?from ?n crlf))",
        HEAD "      messages:\n        hello(?n): (greeting ?from ?n)\n" ACTIONS
             "        (note ?n): {tell: 'level(?self) = ?n'}\n"
             "        (noted): {ask: level(head) > 2}\n"
             "        (level): {ask: 'level(?who) = ?n'}\n"
             "        (who): {actuators: go}\n"
             "        (erase): {forget: level(_)}\n"
             "        (start): {do: go(far), wait: false}\n"
             "        (nap ?s): {sleep: '?s'}\n"
             "        (pause): {sleep: 1m}\n"
             "        (stop): {cancel: go}\n"
             "        (stop2): {cancel: fly}\n"
             "        (enter ?g): {join: '?g'}\n"
             "        (quit ?g): {leave: '?g'}\n"
             "        (greet ?to): {send: hello(7), to: '?to'}\n");
    cr_assert_str_eq(printed, "TRUE(head 3)(R1 TRUE FALSE R2 TRUE FALSE)\nFALSE\nTRUEFALSE\n"
                              "TRUE62TRUE\nhead7\n");
    assert_has(events, "2.0 head ended go(far) cancelled");
}

Test(mapping, halt_rests_until_the_next_event)
{
    run_sound_rules("(defrule first (declare (salience 1)) => (halt))\n"
                    "(defrule second => (printout t (integer (time)) crlf)) (defrule third (a) =>)",
                    HEAD FACTS "        a: (a)\n" SCRIPT "  - {at: 3s, agent: R1, tell: a}\n");
    cr_assert_str_eq(printed, "3\n");
}

/* ---- Tasks ---- */

#define ERRAND TASKS "        errand(?to): (errand ?to)\n"
#define ASKED SCRIPT "  - {at: 1s, agent: head, do: errand(a), priority: 4}\n"

Test(mapping, a_task_is_done_when_its_fact_is_gone_and_the_rules_rest)
{
    const char *events =
        run_sound_rules("(defrule take ?e <- (errand ?to) => (retract ?e) (assert (heading ?to)))\n"
                        "(defrule walk (heading ?to) => (go ?to) (go home))",
                        HEAD GO ERRAND ASKED);
    assert_has(events, "21.0 head ended errand(a) done");
}

Test(mapping, a_task_outlasts_actions_that_no_rule_waits_for)
{
    const char *events = run_sound_rules(
        "(defrule take ?e <- (errand ?to) => (retract ?e) (go ?to) (go b))",
        HEAD ERRAND ACTIONS "        (go ?to): {do: 'go(?to)', wait: false}\n" ASKED);
    assert_has(events, "11.0 head ended errand(a) done");
}

Test(mapping, a_task_fails_with_its_last_action_or_as_the_rules_say)
{
    assert_has(run_sound_rules("(defrule take ?e <- (errand ?) => (trip) (retract ?e))",
                               HEAD ERRAND ACTIONS "        (trip): trip\n" ASKED),
               "ended errand(a) failed: its last action ended failed");
    assert_has(run_sound_rules("(defrule take (errand ?) => (half) (give-up))",
                               HEAD ERRAND ACTIONS "        (give-up): {finish: failed}\n"
                                                   "        (half): {progress: 0.5}\n" ASKED),
               "1.0 head ended errand(a) failed");
}

Test(mapping, a_cancelled_task_takes_its_actions_and_its_fact_along)
{
    const char *events =
        run_sound_rules("(defrule take (errand ?to) => (printout t (go ?to) (go home) crlf))\n"
                        "(defrule idle (not (errand ?)) => (printout t idle crlf))",
                        HEAD GO ERRAND ASKED "  - {at: 2s, agent: head, cancel: errand(a)}\n");
    assert_has(events, "2.0 head ended errand(a) cancelled");
    assert_lacks(events, "R1 started go(home)");
    cr_assert_str_eq(printed, "idle\nFALSEFALSE\nidle\n");
}

Test(mapping, rules_run_in_real_time)
{
    write_file("missions/r.clp", "(defrule r (ready) => (trip) (exit))");
    start_in(ckit_loop_create(NULL),
             "agents:\n  head:\n    facts: [ready]\n    actions: {trip: {}}\n"
             "    planner:\n      clips: r.clp\n" FACTS "        ready: (ready)\n" ACTIONS
             "        (trip): trip\n");
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    assert_has(rehearsal.events, "head ended trip done");
}

Test(mapping, engines_run_side_by_side_in_real_time)
{
    write_file("missions/r.clp", "(defrule r => (loop-for-count 1000 (gensym*)) (trip) (exit))");
    start_in(ckit_loop_create(NULL), "agents:\n  R1..R8:\n    actions: {trip: {}}\n    planner:\n"
                                     "      clips: r.clp\n" ACTIONS "        (trip): trip\n");
    cr_assert_eq(ckit_run(rehearsal.kit, CKIT_FOREVER), CKIT_OK);
    assert_has(rehearsal.events, "R1 ended trip done");
    assert_has(rehearsal.events, "R8 ended trip done");
}

/* ---- A reader that stalls ---- */

enum { CHANGES = 100000 };

static void flood(ckit *kit, void *role)
{
    static int sent;
    ckit_tell(role, ckit_string(kit, "gauge"), ckit_int(kit, ++sent));
    if (sent < CHANGES)
        ckit_after(kit, CKIT_MILLISECONDS(0.1), NULL, flood, role);
}

static void note_fact(const ckit_event *event, void *context)
{
    (void)context;
    size_t used = strlen(printed);
    ckit_format(event->term, printed + used, sizeof printed - used);
}

Test(mapping, rules_that_stall_cost_bounded_memory_and_end_with_the_last_value)
{
    write_file("missions/r.clp", "(defrule stall => (nap))\n(defrule read (gauge ?n) => (saw ?n))");
    load("agents:\n  head:\n    planner:\n      clips: r.clp\n" FACTS
         "        gauge = ?n: (gauge ?n)\n" ACTIONS
         "        (nap): {sleep: 1m}\n        (saw ?n): {tell: 'saw(?n)'}\n");
    ckit *kit = rehearsal.kit = ckit_sim_create(NULL);
    cr_assert_eq(ckit_mission_start(rehearsal.mission, kit), CKIT_OK);
    ckit_role *source =
        ckit_role_create(ckit_agent_find(kit, "head"), &(ckit_role_options){.name = "source"});
    ckit_after(kit, CKIT_SECONDS(1), NULL, flood, source);
    ckit_run(kit, CKIT_SECONDS(59));
    cr_assert_lt(ckit_memory_used(kit), 256 << 10);
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_FACT), note_fact, NULL);
    ckit_run(kit, CKIT_FOREVER);
    cr_assert_str_eq(printed, "saw(100000)");
}
