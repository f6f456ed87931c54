/* Reads the parameters of a protocol method. Each reader gives the default for one that is absent,
 * and fills in `error` if it is of another kind. */
#ifndef PLANNING_PARAMETERS_H
#define PLANNING_PARAMETERS_H

#include "terms.h"

#include <ckit/protocol.h>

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

static inline ckit_agent *agent_calling(const ckit_call *call)
{
    return ckit_role_agent(ckit_session_role(ckit_call_session(call)));
}

#endif
