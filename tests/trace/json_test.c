/* The trace as JSON lines. */
#include "recording.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

TestSuite(json, .fini = discard_recording);

static const char busy_site[] =
    "merge: {water: sum}\n"
    "agents:\n"
    "  site:\n"
    "    members: [R1, R2]\n"
    "    goals: [{do: sweep(hall), priority: 1}, {when: fire, do: douse}]\n"
    "  R1:\n"
    "    facts: {water: 200}\n"
    "    actions: {sweep: {takes: forever, price: 1}, weld: {takes: 1s}}\n"
    "  R2:\n"
    "    facts: {water: 95}\n"
    "    actions: {sweep: {takes: forever, price: 2.5}}\n"
    "script:\n"
    "  - {at: 30.2s, agent: R1, do: weld, priority: 3}\n"
    "  - {at: 40s, agent: site, ask: water}\n"
    "  - {at: 50s, agent: R2, tell: {fire: true}}\n";

/* The first object of this kind in the trace, for the caller to release. */
static json_t *first(const char *trace, const char *kind)
{
    for (const char *line = trace; *line; line = strchr(line, '\n') + 1) {
        json_t *object = json_loadb(line, strcspn(line, "\n"), JSON_REJECT_DUPLICATES, NULL);

        cr_assert_not_null(object, "not JSON: %s", line);
        if (strcmp(json_string_value(json_object_get(object, "event")), kind) == 0)
            return object;
        json_decref(object);
    }
    cr_assert_fail("no %s in:\n%s", kind, trace);
    return NULL;
}

Test(json, lines_have_the_stated_form)
{
    const char *trace = record(CKIT_TRACE_MAIN, busy_site);

    cr_assert_eq(strstr(trace, "{\"t\":0,\"event\":\"begin\",\"format\":1}\n"), trace);
    assert_has(trace, "{\"t\":30.2,\"agent\":\"R1\",\"event\":\"ended\",\"task\":\"sweep(hall)\","
                      "\"outcome\":\"preempted\",");
    assert_has(trace, "{\"t\":30.2,\"agent\":\"R1\",\"event\":\"started\",\"task\":\"weld\","
                      "\"priority\":3,");
    assert_has(trace, "{\"t\":40.002,\"agent\":\"site\",\"event\":\"answer\",\"ask\":\"water\","
                      "\"facts\":{\"water\":295},\"complete\":true,\"missing\":[],");
}

Test(json, only_the_full_trace_has_the_workings)
{
    const char *workings[] = {"\"choice\"", "\"fact\"",    "\"hook\"",
                              "\"offer\"",  "\"message\"", "\"joined\""};

    for (size_t i = 0; i < sizeof workings / sizeof *workings; i++) {
        char event[32];

        snprintf(event, sizeof event, "\"event\":%s", workings[i]);
        assert_lacks(record(CKIT_TRACE_MAIN, busy_site), event);
        assert_has(record(CKIT_TRACE_FULL, busy_site), event);
    }
}

Test(json, a_choice_has_its_candidates_and_the_deciding_rule)
{
    assert_has(record(CKIT_TRACE_FULL, busy_site),
               "\"event\":\"choice\",\"task\":\"sweep(hall)\",\"candidates\":["
               "{\"name\":\"R1\",\"idle\":true,\"price\":1.0},"
               "{\"name\":\"R2\",\"idle\":true,\"price\":2.5}],\"rule\":\"price\"");
}

Test(json, the_summary_counts_every_message_once)
{
    const char *trace = record(CKIT_TRACE_FULL, busy_site), *kind;
    json_t *summary = first(trace, "summary"), *count;
    json_t *messages = json_object_get(summary, "messages");
    json_int_t total = json_integer_value(json_object_get(messages, "total")), sum = 0, lines = 0;

    json_object_del(messages, "total");
    json_object_foreach(messages, kind, count) sum += json_integer_value(count);
    for (; (trace = strstr(trace, "\"event\":\"message\"")); trace++)
        lines++;
    cr_assert_gt(total, 0);
    cr_assert_eq(sum, total);
    cr_assert_eq(lines, total);
    json_decref(summary);
}

Test(json, the_summary_lists_what_waits_and_not_what_runs_or_is_over)
{
    json_t *summary = first(record(CKIT_TRACE_MAIN, busy_site), "summary");
    const char *agent, *task, *reason;
    double since;

    cr_assert_eq(json_unpack(summary, "{s:[{s:s,s:s,s:s,s:F}!]}", "waiting", "agent", &agent,
                             "task", &task, "reason", &reason, "since", &since),
                 0);
    cr_assert_str_eq(agent, "site");
    cr_assert_str_eq(task, "douse");
    assert_has(reason, "nobody offers");
    cr_assert_eq(since, 50.001);
    json_decref(summary);
}

Test(json, values_keep_their_types_and_keys_stay_distinct)
{
    assert_has(record(CKIT_TRACE_MAIN, "agents:\n"
                                       "  R1:\n"
                                       "    facts:\n"
                                       "      p(1): 0.1\n"
                                       "      p(\"1\"): \"a \\\"b\\\"\\n\"\n"
                                       "      p(b): false\n"
                                       "      p([a, b]): [1, two]\n"
                                       "script: [{at: 1s, agent: R1, ask: p(_)}]\n"),
               "\"p(1)\":0.1,\"p(\\\"1\\\")\":");
}

Test(json, records_become_objects_and_movement_is_only_in_the_full_trace)
{
    const char *world = "[world([vertices(40), captured([]), idleness([inner([mean(12.5)])])])]";

    for (ckit_trace_form form = CKIT_TRACE_MAIN; form <= CKIT_TRACE_FULL; form++) {
        ckit *kit = begin_recording(form);

        ckit_note(kit, NULL, "beacon", ckit_parse(kit, "[target(t1), position([1.5, 2])]"));
        ckit_note(kit, NULL, "move", NULL);

        const char *trace = end_recording(world);

        assert_has(trace, "{\"t\":0,\"event\":\"note\",\"note\":\"beacon\","
                          "\"detail\":{\"target\":\"t1\",\"position\":[1.5,2]}}\n");
        assert_has(trace, "\"waiting\":[],\"world\":{\"vertices\":40,\"captured\":[],"
                          "\"idleness\":{\"inner\":{\"mean\":12.5}}}}\n");
        cr_assert_eq(strstr(trace, "move") != NULL, form == CKIT_TRACE_FULL);
    }
}

static void keep_first(const char *line, void *first)
{
    if (!*(json_t **)first)
        *(json_t **)first = json_loads(line, 0, NULL);
}

Test(json, a_real_host_begins_with_its_name_and_the_time_of_day_at_which_its_clock_began)
{
    ckit *kit = ckit_sim_create(NULL);
    json_t *begin = NULL;
    const char *host;
    double epoch;

    ckit_run(kit, CKIT_SECONDS(1000));

    time_t before = time(NULL);
    ckit_trace *trace = ckit_trace_create(
        kit, &(ckit_trace_options){
                 .form = CKIT_TRACE_FULL, .write = keep_first, .context = &begin, .host = "base"});

    cr_assert_eq(json_unpack(begin, "{sssF}", "host", &host, "epoch", &epoch), 0);
    cr_assert_str_eq(host, "base");
    cr_assert(epoch + 1000 >= before && epoch + 1000 <= time(NULL) + 2);
    json_decref(begin);
    ckit_destroy(kit);
    ckit_trace_free(trace);
}

static long allocations_left;

static void *allocate_all_but_one(size_t size)
{
    return allocations_left-- == 0 ? NULL : malloc(size);
}

Test(json, a_line_that_memory_spoils_is_owned_up_to)
{
    static const char mission[] = "agents: {R1: {facts: {water: [1]}, goals: [{do: sweep}]}}\n"
                                  "script: [{at: 1s, agent: R1, ask: water}]\n";
    char *whole = strdup(record(CKIT_TRACE_MAIN, mission));
    long failures = 0;

    json_set_alloc_funcs(allocate_all_but_one, free);
    for (long spoilt = 0; allocations_left <= 0; spoilt++) {
        allocations_left = spoilt + 1;

        const char *trace = record(CKIT_TRACE_MAIN, mission);

        if (recording_status() == CKIT_OK)
            cr_assert_str_eq(trace, whole);
        else
            failures++;
    }
    cr_assert_gt(failures, 20);
    free(whole);
}

Test(json, an_answer_has_the_sources_that_were_asked_for)
{
    assert_has(record(CKIT_TRACE_MAIN,
                      "agents: {crew: {members: [R1, R2]}, R1..R2: {facts: {water: 40}}}\n"
                      "script: [{at: 1s, agent: crew, ask: water, sources: true}]\n"),
               "\"sources\":{\"water\":[\"R1\",\"R2\"]}");
}
