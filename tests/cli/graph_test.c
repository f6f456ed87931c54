/* `ckit check --graph`, as Graphviz itself reads it. */
#include "session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TestSuite(graph, .init = enter_scratch_folder, .fini = remove_scratch_folder);

/* What a shell command makes of the mission's graph, which it finds in g.dot. */
static const char *graph_through(const char *mission, const char *command)
{
    write_file("m.yaml", mission);

    struct result result = CKIT("check", "m.yaml", "--graph");

    assert_status(result, 0);
    write_file("g.dot", result.output);
    cr_assert_eq(system(command), 0); /* NOLINT(cert-env33-c) */
    return read_file("out");
}

Test(graph, has_a_shared_member_once_and_a_later_join_dashed)
{
    const char *edges = graph_through("ckit: 1\n"
                                      "agents:\n"
                                      "  left: {members: [R1..R2]}\n"
                                      "  right: {members: [R2]}\n"
                                      "  R1..R3: {}\n"
                                      "  far: {host: hill}\n"
                                      "script: [{at: 1, agent: R3, join: right}]\n",
                                      "gvpr 'N {print(label)} E {print(tail.label, \">\", "
                                      "head.label, \" \", style)}' g.dot >out");

    cr_assert_str_eq(edges, "left\nleft>R1 \nleft>R2 \nright\nright>R2 \nright>R3 dashed\n"
                            "R1\nR2\nR3\nfar\\non hill\n");
}

Test(graph, names_stay_text)
{
    const char *drawn =
        graph_through("ckit: 1\n"
                      "agents:\n"
                      "  '</script><img onerror=x>': {}\n"
                      "  'a\"] b [URL=\"c': {}\n"
                      "  '\\N\\n&lt;\\': {}\n"
                      "  node: {host: \"\\e[2J\\x9b\\nΩ\"}\n",
                      "dot -Tjson g.dot | jq -r '.objects[]._ldraw_[].text//empty' >out");

    cr_assert_str_eq(drawn, "</script><img onerror=x>\n"
                            "a\"] b [URL=\"c\n"
                            "\\N\\n&lt;\\\n"
                            "node\n"
                            "on \\u001b[2J\\u009b\\u000aΩ\n");
    assert_lacks(read_file("g.dot"), "\033");
}

Test(graph, a_name_longer_than_graphviz_scans_is_whole)
{
    enum { LENGTH = 20000 };
    static char name[LENGTH + 1], mission[LENGTH + 64];

    memset(name, 'x', LENGTH);
    snprintf(mission, sizeof mission, "ckit: 1\nagents:\n  ? %s\n  : {}\n", name);
    cr_assert_str_eq(graph_through(mission, "gvpr 'N {print(length(label))}' g.dot >out"),
                     "20000\n");
}

Test(graph, a_mission_with_a_mistake_has_none)
{
    write_file("m.yaml", "ckit: 1\nagents: {site: {members: [nobody]}}\n");

    struct result result = CKIT("check", "m.yaml", "--graph");

    assert_status(result, 2);
    cr_assert_str_empty(result.output);
}
