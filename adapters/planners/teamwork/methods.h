/* What a planner in another process can call, beside the standard methods. */
#ifndef TEAMWORK_METHODS_H
#define TEAMWORK_METHODS_H

#include <ckit/protocol.h>

extern const ckit_method teamwork_methods[];

#endif
