/* Runs AgentSpeak programs in the simulator, through the C API. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "text.h"

#include <ckit/agentspeak.h>

/* Those of every agent that is made afterwards. The agents are named a, b and c. */
extern ckit_agentspeak_options stage_options;

/* Makes the next agent, in a kit that lasts until stage_run() returns. */
ckit_agent *stage_agent(const char *program);
/* Runs until nothing is left to happen, and returns the lines that were printed, each followed by a
 * space. A warning is in angle brackets. */
const char *stage_run(void);

/* Makes one more agent, runs, and compares what was printed. */
void assert_prints(const char *program, const char *expected);
/* The same, and what was printed need only hold the text. */
void assert_mentions(const char *program, const char *part);

#endif
