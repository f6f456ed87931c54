/* The file as YAML and as JSON: scalars, anchors, encodings, broken syntax and the limits. */
#include "rehearsal.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

TestSuite(yaml, .init = rehearsal_begin, .fini = rehearsal_end);

Test(yaml, scalars_follow_the_core_schema)
{
    const char *events =
        simulate("agents:\n"
                 "  no:\n"
                 "    facts: {a: on, b: True, c: 0x10, d: 0o17, e: 010, f: -1.5e2,\n"
                 "            g: '12', h: 1_000, i: !!str 3, j: 12:30}\n");
    assert_has(events, "no fact a=on\n");
    assert_has(events, "b=true\n");
    assert_has(events, "c=16\n");
    assert_has(events, "d=15\n");
    assert_has(events, "e=10\n");
    assert_has(events, "f=-150.0\n");
    assert_has(events, "g=\"12\"\n");
    assert_has(events, "h=\"1_000\"\n");
    assert_has(events, "i=\"3\"\n");
    assert_has(events, "j=\"12:30\"\n");
}

Test(yaml, numbers_that_a_term_cannot_hold_are_refused)
{
    assert_mistake("agents: {a: {facts: {n: 9223372036854775808}}}", "1:25:", "whole number");
    assert_mistake("agents: {a: {facts: {n: .nan}}}", "1:25:", "finite");
    assert_mistake("agents: {a: {facts: {n: 1e999}}}", "1:25:", "finite");
}

Test(yaml, durations_have_units_or_are_seconds)
{
    static const struct {
        const char *text;
        ckit_time nanoseconds;
    } good[] = {{"250ms", 250000000}, {"5s", 5000000000},    {"1.5m", 90000000000},
                {"0.1", 100000000},   {"1h", 3600000000000}, {"0", 0}};
    static const char *const bad[] = {"",      "s",    "-1s",  "5 s", "5sec",
                                      "1m30s", "0x10", "1e99", "inf"};
    ckit_time time = -1;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_expect(!ckit_parse_duration(bad[i], &time) && time == -1, "%s", bad[i]);
    for (size_t i = 0; i < sizeof good / sizeof *good; i++)
        cr_expect(ckit_parse_duration(good[i].text, &time) && time == good[i].nanoseconds, "%s",
                  good[i].text);
}

Test(yaml, own_keys_win_over_merged_ones_and_earlier_merges_over_later)
{
    const char *events = simulate("agents:\n"
                                  "  a: {facts: &first {x: 1, y: 1}}\n"
                                  "  b: {facts: &second {y: 2, z: 2}}\n"
                                  "  c: {facts: {<<: [*first, *second], x: 3}}\n");
    assert_has(events, "c fact x=3\n");
    assert_has(events, "c fact y=1\n");
    assert_has(events, "c fact z=2\n");
}

Test(yaml, a_mistake_under_an_anchor_is_reported_once)
{
    assert_mistake("agents:\n  a: &like {slot: 2}\n  b: *like\n", "2:13:", "\"slots\"");
}

Test(yaml, an_alias_needs_a_finished_anchor)
{
    assert_mistake("agents: {a: *like}", "1:13:", "unknown alias *like");
    assert_mistake("agents: {a: &me {roles: *me}}", "1:25:", "inside the value");
}

Test(yaml, json_keeps_its_escapes_and_its_positions)
{
    assert_has(simulate("{\n\t\"agents\": {\"\\ud83d\\ude92\": {\"facts\": {\"at(a, b)\": "
                        "\"x\\/\\\\ud83d\\\"\"}}}\n}"),
               "🚒 fact at(a, b)=\"x/\\\\ud83d\\\"\"\n");
    assert_mistake("{\"agents\":{\"\\ud83d\\ude92\":{\"slot\":1}}}", "1:28:", "\"slots\"");
}

Test(yaml, a_byte_order_mark_and_crlf_change_nothing)
{
    assert_has(simulate("\xef\xbb\xbf"
                        "agents:\r\n  消防车1..消防车2:\r\n    facts:\r\n      νερό(?self): 4"),
               "消防车2 fact νερό(消防车2)=4\n");
    assert_mistake("\xef\xbb\xbf"
                   "agents:\r\n  Ёж: {slot: 1}\r\n",
                   "2:8:", "\"slots\"");
}

Test(yaml, control_characters_are_escaped_in_messages)
{
    assert_mistake("agents: {a: {members: [\"\\e[2J\\x9b\\u202e\"]}}",
                   "1:24:", "\"\\u001b[2J\\u009b\\u202e\"");
    assert_mistake("agents: {a: {host: \"x\\0y\"}}", "1:20:", "U+0000");
}

Test(yaml, a_repeated_key_names_the_first)
{
    assert_mistake("agents:\n  a: {}\n  b: {}\n  a: {}\n", "4:3:", "already on line 2");
    assert_mistake("agents:\n  a:\n    facts:\n      p(x,y): 1\n      p(x, y): 2\n",
                   "5:7:", "already on line 4");
}

Test(yaml, a_split_term_needs_quotes)
{
    assert_mistake("agents: {a: {goals: [{do: move(a, b), priority: 1}]}}",
                   "1:27:", "needs quotes");
    assert_mistake("agents: {a: {facts: {at(a, b, c): 1}}}", "1:22:", "needs quotes");
    assert_mistake("agents: {a: {facts: [at(a, f(b, c))]}}", "1:22:", "needs quotes");
    assert_mistake("agents: {a: {goals: [{do: tour([a, b])}]}}", "1:27:", "needs quotes");
    assert_mistake("agents: {a: {facts: {owner: ?self}}}", "1:29:", "needs quotes");
}

Test(yaml, a_file_that_is_cut_off_says_so)
{
    assert_mistake("agents:\n  a:\n    members: [b, c", "3:14:", "cut off");
    assert_mistake("agents:\n  a:\n    members: [b,\n", "3:14:", "cut off");
    assert_mistake("agents:\n  a:\n    host: \"ba", "3:11:", "cut off");
    assert_mistake("agents:\n  a:\n    slots: 1\n    mem", "4:5:", "cut off");
    assert_mistake("ckit: 1\nagents:\n", "2:8:", "found nothing");
    assert_mistake("ckit: 1\n", "1:1:", "\"agents\" is missing");
    assert_mistake("", "1:1:", "expected a mission");
}

Test(yaml, every_prefix_of_a_mission_loads_or_is_refused_with_a_line)
{
    char text[] = "ckit: 1\nmerge: {w: sum}\nagents:\n  g: &g\n    members: [R1..R2]\n"
                  "    team: {go: 1..all}\n    goals:\n      - {when: \"w > 1\", do: go(é)}\n"
                  "  R1..R2:\n    facts: {w: 1}\n    actions:\n      go(?x): {tell: [at(?x)]}\n"
                  "script:\n  - {at: 1s, agent: g, ask: w}\n";
    cr_assert_str_empty(load(text));
    for (size_t length = sizeof text - 1; length-- > 0;) {
        text[length] = '\0';
        const char *found = load(text);
        cr_assert(rehearsal.mission || (*found >= '1' && *found <= '9'), "%s\n%s", text, found);
    }
}

Test(yaml, other_broken_syntax_has_its_cause)
{
    assert_mistake("agents: {}\n---\nagents: {}\n", "2:1:", "second document");
    assert_mistake("agents:\n\ta: {}\n", "2:1:", "tab");
    assert_mistake("ckit:\xc2\xa0\x31\nagents: {}\n", "1:1:", "no-break space");
    assert_mistake("```yaml\nagents: {}\n```\n", "1:1:", "Markdown fence");
    assert_mistake("// crew\n{\"agents\": {}}\n", "1:1:", "comment starts with #");
    assert_mistake("agents:\n  caf\xe9: {}\n", "2:", "UTF-8");
    assert_mistake("agents:\n  a: {slots:2}\n", "2:7:", "space after the colon");
    assert_mistake("agents:\n  a: !robot {}\n", "2:6:", "unknown tag !robot");
}

Test(yaml, a_file_that_cannot_be_read_says_why)
{
    assert_has(load_again(), "0:0: cannot read the file: No such file");
    cr_assert_eq(rehearsal.status, CKIT_INVALID);
}

Test(yaml, size_and_nesting_have_limits)
{
    static char nested[100001];
    memset(nested, '[', sizeof nested - 1);
    assert_mistake(nested, "1:65:", "limit of 64");
    cr_assert_eq(truncate("missions/m.yaml", CKIT_MAX_MISSION_BYTES + 1), 0);
    assert_has(load_again(), "limit of 64 MiB");
}

Test(yaml, aliases_count_as_copies)
{
    char wide[1024] = "- &a0 x\n", deep[4096] = "- &a0 x\n";
    for (int i = 1; i <= 12; i++)
        sprintf(wide + strlen(wide), "- &a%d [*a%d, *a%d, *a%d, *a%d]\n", i, i - 1, i - 1, i - 1,
                i - 1);
    for (int i = 1; i <= 70; i++)
        sprintf(deep + strlen(deep), "- &a%d [*a%d]\n", i, i - 1);
    assert_mistake(wide, "12:", "limit of 4000000 values");
    assert_mistake(deep, "65:", "limit of 64");
}

Test(yaml, a_long_text_counts_as_many_values)
{
    static char text[100000] = "- &long ";
    size_t used = strlen(text) + 64000;
    memset(text + strlen(text), 'x', 64000);
    for (int i = 0; i < 4000; i++)
        used += (size_t)sprintf(text + used, "\n- *long");
    assert_mistake(text, "3997:3:", "limit of 4000000 values");
}

Test(yaml, ranges_have_limits)
{
    assert_mistake("agents: {R0..R1000000: {}}", "1:10:", "limit of 1000000 agents");
    assert_mistake("agents: {G1..G2000: {members: [R1..R2000]}, R1..R2000: {}}",
                   "1:32:", "limit of 2000000");
    assert_mistake("agents:\n  a: {facts: {x: &five [1, 2, 3, 4, 5]}}\n"
                   "  R1..R900000: {facts: {x: [*five, *five, *five, *five, *five, *five, *five]}}",
                   "3:3:", "limit of 40000000");
}
