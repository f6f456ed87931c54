/* For the methods that a planner adds to the protocol, where that is built. */
#ifndef PLANNING_METHODS_H
#define PLANNING_METHODS_H

#include "terms.h"

#ifndef WITH_PROTOCOL
#define PROTOCOL_METHODS NULL
#else
#include <ckit/protocol.h>

/* Each planner's methods.c has its own. */
extern const ckit_method protocol_methods[];
#define PROTOCOL_METHODS protocol_methods

static inline ckit_agent *agent_calling(const ckit_call *call)
{
    return ckit_role_agent(ckit_session_role(ckit_call_session(call)));
}

/* Each reader gives the default for a parameter that is absent, and fills in `error` for one that
 * is wrong. */

static inline const char *text_parameter(ckit_call *call, const char *name, ckit_error *error)
{
    const ckit_term *value = ckit_call_value(call, name);
    if (value && ckit_kind_of(value) != CKIT_STRING)
        return refuse(error, CKIT_INVALID, "%s: expected text", name);
    return value ? word(value) : NULL;
}

static inline bool flag_parameter(ckit_call *call, const char *name, ckit_error *error)
{
    const ckit_term *value = ckit_call_value(call, name);
    if (value && ckit_kind_of(value) != CKIT_BOOL)
        refuse(error, CKIT_INVALID, "%s: expected true or false", name);
    return value && ckit_as_bool(value);
}

static inline ckit_time time_parameter(ckit_call *call, const char *name, ckit_error *error)
{
    const ckit_term *value = ckit_call_value(call, name);
    ckit *kit = ckit_agent_kit(agent_calling(call));
    ckit_time time = 0;
    if (value &&
        (!ckit_parse_duration(*word(value) ? word(value) : ckit_text(kit, value), &time) || !time))
        refuse(error, CKIT_INVALID, "%s: expected seconds, more than 0", name);
    return time;
}

static inline void conclude(ckit_call *call, const ckit_error *error, const ckit_term *fields)
{
    if (error->status == CKIT_OK)
        ckit_call_reply(call, fields);
    else
        ckit_call_fail(call, error);
}

#endif
#endif
