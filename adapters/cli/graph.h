/* A mission's hierarchy, in Graphviz's DOT language. */
#ifndef CLI_GRAPH_H
#define CLI_GRAPH_H

#include <ckit/mission.h>

void print_graph(const ckit_mission *mission);

#endif
