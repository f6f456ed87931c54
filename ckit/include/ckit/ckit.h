/* All of C-Kit. */
#ifndef CKIT_CKIT_H
#define CKIT_CKIT_H

#include <ckit/agent.h>
#include <ckit/comms.h>
#include <ckit/execution.h>
#include <ckit/kit.h>
#include <ckit/knowledge.h>
#include <ckit/loop.h>
#include <ckit/sim.h>

#endif
