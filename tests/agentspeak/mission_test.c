/* A program as the planner of a group, in a mission file. */
#include "rehearsal.h"

#include <ckit/agentspeak.h>
#include <ckit/vehicle.h>
#include <stdio.h>

static void begin(void)
{
    rehearsal_begin();
    rehearsal.adapters[rehearsal.options.adapter_count++] = ckit_agentspeak_adapter();
}

TestSuite(mission, .init = begin, .fini = rehearsal_end);

static char notes[1 << 12];

static void record(const ckit_event *event, void *context)
{
    size_t length = strlen(notes);
    (void)context;
    if (event->kind == CKIT_EVENT_PROGRESS)
        snprintf(notes + length, sizeof notes - length, "%s progress\n", event->agent);
    else if (strcmp(event->name, "print") == 0 || strcmp(event->name, "warning") == 0)
        snprintf(notes + length, sizeof notes - length, "%s\n", ckit_name(event->term));
}

static void observe_and_run(ckit *kit, ckit_time until)
{
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_NOTE) | CKIT_EVENT_BIT(CKIT_EVENT_PROGRESS), record,
                 NULL);
    cr_assert_eq(ckit_run(kit, until), CKIT_OK, "%s", ckit_last_error(kit)->message);
}

/* Returns what the program printed, as the head of R1 and R2 and below `boss`. */
static const char *lead(const char *program, const char *settings, const char *script)
{
    char mission[2048];
    snprintf(mission, sizeof mission,
             "merge: {water: sum}\n"
             "agents:\n"
             "  boss: {members: [head]}\n"
             "  head: {members: [R1, R2], planner: {agentspeak: p.asl, %s}}\n"
             "  R1..R2: {facts: {water: 20}, actions: {work: {takes: 2s}, slip: {takes: 1s, fails: "
             "true}}}\n"
             "script:\n%s",
             settings, script);
    write_file("missions/p.asl", program);
    ckit *kit = ckit_sim_create(&(ckit_sim_options){.check = true});
    start_in(kit, mission);
    observe_and_run(kit, CKIT_FOREVER);
    return notes;
}

Test(mission, percepts_are_the_merged_facts)
{
    cr_assert_str_eq(lead("!g. +!g : water(W)[source(S)] <- .print(W, S).\n"
                          "+fuel(R, F) <- .print([R, F]). -fuel(_, F) <- .print(was, F).\n"
                          "+open(D) <- .print(open, D). +~open(D) <- .print(shut, D).",
                          "",
                          "- {at: 1s, agent: R1, tell: {fuel(R1): 7.5}}\n"
                          "- {at: 2s, agent: R1, tell: {fuel(R1): 6}}\n"
                          "- {at: 3s, agent: R2, tell: open(door)}\n"
                          "- {at: 4s, agent: R2, tell: {open(door): false}}\n"),
                     "40percept\n[\"R1\",7.5]\nwas7.5\n[\"R1\",6]\nopendoor\nshutdoor\n");
}

Test(mission, facts_that_change_together_are_seen_together)
{
    cr_assert_str_eq(lead("!g. +!g <- .wait(a(2) & b(1), 5000, T); .print(T).", "",
                          "- {at: 1s, agent: R1, tell: {a: 1, b: 1}}\n"
                          "- {at: 2s, agent: R1, tell: {a: 2, b: 2}}\n"),
                     "5000\n");
}

Test(mission, a_fact_that_the_program_does_not_read_sends_nothing)
{
    lead("+fire <- work.", "", "- {at: 1s, agent: R1, tell: noise(1)}\n");
    uint64_t quiet = ckit_messages_total(rehearsal.kit);
    strike();
    lead("+fire <- work.", "", "");
    cr_assert_eq(quiet, ckit_messages_total(rehearsal.kit));
}

Test(mission, a_plan_that_is_added_gets_its_percepts)
{
    cr_assert_str_eq(lead("!g. +!g <- .add_plan(\"+!h : water(W) <- .print(W).\"); !h.", "", ""),
                     "40\n");
}

Test(mission, terms_that_look_alike_stay_distinct_as_percepts)
{
    cr_assert_str_eq(
        lead("!g. +!g <- .wait(2000); .setof(X, heard(X), L); .print(L).", "",
             "- {at: 1s, agent: R1, tell: {heard(p): true, heard(p(a)): true, 'heard(p(a, b))': "
             "true,\n"
             "   'heard(p([a, b]))': true, 'heard(p(\"a, b\"))': true, heard(p(1)): true,\n"
             "   'heard(p(\"1\"))': true}}\n"),
        "[p,p(1),p(\"1\"),p(\"a, b\"),p([a,b]),p(a),p(a,b)]\n");
}

Test(mission, actions_go_to_members_side_by_side_and_can_fail)
{
    cr_assert_str_eq(
        lead("!g. +!g <- work[by(A)] |&| work[by(B)]; .print(A, B, system.time div 1000);\n"
             "work[actuator(\"R2\"), by(C)]; .print(C); !try({slip}); !try({fly});\n"
             "!try({work[timeout(5)]}); !try({work(_)}).\n"
             "+!try(S) <- S. -!try(_)[outcome(O)] <- .print(O).\n"
             "-!try(_)[error(E)] <- .print(E).",
             "", ""),
        "[\"R1\"][\"R2\"]2\n[\"R2\"]\nfailed\nrefused\nfailed\nwrong_arguments\n");
}

Test(mission, an_instruction_is_a_goal_and_its_cancel_drops_the_intention)
{
    cr_assert_str_eq(
        lead("+!job(N)[source(S), priority(P)] <- .print([N, S, P]); work(N); .print(done).\n"
             "-!job(_) <- .print(no).",
             "slots: 2",
             "- {at: 1s, agent: boss, do: job(1), priority: 4}\n"
             "- {at: 1500ms, agent: boss, do: job(2)}\n"
             "- {at: 2s, agent: boss, cancel: job(1)}\n"),
        "[1,boss,4]\n[2,boss,0]\ndone\n");
    assert_has(rehearsal.events, "2.0 R1 ended work(1) cancelled");
    assert_has(rehearsal.events, "2.0 boss ended job(1) cancelled");
    assert_has(rehearsal.events, "3.5 boss ended job(2) done");
}

Test(mission, a_failure_is_reported_with_its_cause)
{
    assert_has(
        lead("+!job <- ckit.progress(half); ?ready.", "", "- {at: 1s, agent: boss, do: job}\n"),
        "head progress\n");
    assert_has(rehearsal.events, "boss ended job failed: ready is not believed");
}

Test(mission, dropping_a_goal_stops_its_action)
{
    lead("!w. +!w <- work. +alarm <- .drop_desire(w).", "", "- {at: 1s, agent: R2, tell: alarm}\n");
    assert_has(rehearsal.events, "1.0 R1 ended work cancelled");
}

Test(mission, commitment_goes_by_percepts)
{
    cr_assert_str_eq(lead("+!clean <- work; .print(no).",
                          "commitment: single-minded, text: '!g. +!g <- !clean; .print(yes).'",
                          "- {at: 1s, agent: R2, tell: clean}\n"),
                     "yes\n");
    assert_has(rehearsal.events, "1.0 R1 ended work cancelled");
}

Test(mission, messages_cross_the_hierarchy)
{
    write_file("missions/p.asl", "+!hail <- .broadcast(tell, hello); .send(far, achieve, reply).\n"
                                 "+!reply[source(S)] : hello <- .print(S).");
    ckit *kit = ckit_sim_create(NULL);
    start_in(kit, "agents:\n  top: {members: [left, far]}\n  left: {members: [Near]}\n"
                  "  Near: {planner: {agentspeak: p.asl, text: '!hail.'}}\n"
                  "  far: {planner: {agentspeak: p.asl}}\n");
    observe_and_run(kit, CKIT_FOREVER);
    cr_assert_str_eq(notes, "Near\n");
}

Test(mission, settings_are_checked)
{
    write_file("missions/p.asl", "+!job. +!inner.");
    assert_mistake("agents: {a: {planner: {agentspeak: p.asl, commitment: blnd}}}", "", "blind");
    assert_mistake("agents: {a: {planner: {agentspeak: p.asl, offers: [jb]}}}", "", "no plan +!jb");
    assert_mistake("agents: {a: {planner: {agentspeak: p.asl, text: 'p('}}}", "",
                   "expected a term");
    assert_mistake("agents: {a: {planner: {agentspeak: p.asl, slot: 2}}}", "", "slots");
    assert_has(
        load("agents: {a: {planner: {agentspeak: p.asl, offers: [job]}, goals: [{do: inner}]}}"),
        "inner");
    strike();
    cr_assert_str_eq(load("agents: {a: {planner: {agentspeak: p.asl}, goals: [{do: inner}]}}"), "");
}

Test(mission, offers_may_be_patterns)
{
    write_file("missions/p.asl", "+!go(X) <- .print(X). +!lift(box).");
    assert_mistake("agents: {a: {planner: {agentspeak: p.asl, offers: [lift(can)]}}}", "",
                   "no plan +!lift(can)");
    assert_has(load("agents: {a: {planner: {agentspeak: p.asl, offers: [go(home)]},\n"
                    "             goals: [{do: go(away)}]}}"),
               "go(away)");
    strike();
    cr_assert_str_eq(
        load("agents: {a: {planner: {agentspeak: p.asl, offers: [go(home), lift(?x)]},\n"
             "             goals: [{do: go(home)}, {do: lift(box)}]}}"),
        "");
}

static void log_work(const ckit_event *event, void *context)
{
    size_t length = strlen(notes);
    if (strcmp(event->agent, "ground") == 0 || strcmp(event->agent, "air") == 0)
        snprintf(notes + length, sizeof notes - length, "%s %s\n", event->agent,
                 ckit_text(context, event->term));
}

Test(mission, the_example_leads_a_coalition_and_names_no_group)
{
    const char *program = read_file(SOURCE_DIR "/examples/agentspeak/leader.asl");
    const char *names[] = {"ground", "air", "rover", "drone", "coalition"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_lacks(program, names[i]);
    rehearsal.adapters[rehearsal.options.adapter_count++] = ckit_world_adapter();
    rehearsal.adapters[rehearsal.options.adapter_count++] = ckit_vehicle_adapter();
    rehearsal.mission =
        ckit_mission_load(SOURCE_DIR "/examples/agentspeak/mission.yaml", &rehearsal.options, NULL);
    ckit *kit = rehearsal.kit = ckit_sim_create(&(ckit_sim_options){.check = true});
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_STARTED), log_work, kit);
    cr_assert_eq(ckit_mission_start(rehearsal.mission, kit), CKIT_OK);
    observe_and_run(kit, ckit_mission_until(rehearsal.mission));
    cr_assert_str_eq(notes,
                     "air patrol(fence)\nground patrol(yard)\n"
                     "Intruder: intruder\nground pursue(intruder)\nair patrol(yard)\n"
                     "intruder was caught by [rover1,rover2]\nground patrol(yard)\n",
                     "%s", notes);
}

Test(mission, an_action_that_nobody_else_offers_is_a_warning)
{
    write_file("missions/p.asl", "+!rest <- rest.\n"
                                 "+!g(X) : idle <- work(X); +done(a); true; .print(b); !rest;\n"
                                 "    if (tired) { wrok(1, X + 1) }.");
    cr_assert_str_eq(load("agents:\n"
                          "  head: {members: [R1], planner: {agentspeak: p.asl}}\n"
                          "  R1: {actions: {work: {}}}\n"),
                     "2:47: warning: nobody offers rest; give an agent an action of that name\n"
                     "2:47: warning: nobody offers wrok(1, _); did you mean \"work\"?\n");
}
