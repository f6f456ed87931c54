/* Prints a hierarchy for Graphviz. Nodes go by number, so a name is only ever a label's text. */
#include "graph.h"

#include "plumbing/text.h"

#include <stdio.h>

/* Graphviz's scanner refuses a string of 16 KiB, but joins any number of shorter ones. */
enum { BYTES_PER_STRING = 1024 };

/* In a label Graphviz obeys backslashes and HTML entities. Control characters are written as the
 * story writes them, since the graph may be printed on a terminal. */
static void print_text(const char *text)
{
    for (size_t length = 0; *text;) {
        unsigned code;
        size_t control = control_length(text, &code);

        if (++length > BYTES_PER_STRING && starts_character(*text)) {
            fputs("\" + \"", stdout);
            length = 1;
        }
        if (control)
            printf("\\\\u%04x", code);
        else if (*text == '&')
            fputs("&amp;", stdout);
        else if (*text == '"' || *text == '\\')
            printf("\\%c", *text);
        else
            putchar(*text);
        text += control ? control : 1;
    }
}

static void print_agent(const ckit_mission *mission, size_t index)
{
    const char *host = ckit_mission_agent_host(mission, index);

    printf("  %zu [label=\"", index);
    print_text(ckit_mission_agent_name(mission, index));
    if (host) {
        fputs("\\non ", stdout);
        print_text(host);
    }
    puts("\"]");
}

void print_graph(const ckit_mission *mission)
{
    ckit_membership link;

    puts("digraph {\n  node [shape=box, style=rounded, fontname=\"sans-serif\"]");
    for (size_t i = 0; i < ckit_mission_agent_count(mission); i++)
        print_agent(mission, i);
    for (size_t i = 0; ckit_mission_membership(mission, i, &link); i++)
        printf("  %zu -> %zu%s\n", link.group, link.member, link.later ? " [style=dashed]" : "");
    puts("}");
}
