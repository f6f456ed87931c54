/* The verbs that are one call of the kit's, and are over when they return. */
#include "state.h"

ckit_status ckit_session_update(ckit_session *session, size_t count, const ckit_change *changes)
{
    if (!session_is_open(session))
        return session->error.status;
    return session_outcome(session, ckit_update(session->role, count, changes));
}

ckit_status ckit_session_offer(ckit_session *session, const ckit_term *pattern,
                               const ckit_offer_options *options, uint32_t slots)
{
    if (!session_is_open(session))
        return session->error.status;
    ckit_status status = session->part ? ckit_part_offer(session->part, pattern, options)
                                       : ckit_offer(session->role, pattern, options);
    if (status == CKIT_OK && slots > 0)
        status = ckit_role_set_slots(session->role, slots);
    return session_outcome(session, status);
}

ckit_status ckit_session_withdraw(ckit_session *session, const ckit_term *pattern)
{
    if (!session_begin(session))
        return session->error.status;
    return session_outcome(session, ckit_withdraw(session->role, pattern));
}

ckit_status ckit_session_quote(ckit_session *session, ckit_id instruction, double price)
{
    if (!session_begin(session))
        return session->error.status;
    return session_outcome(session, ckit_quote(session->role, instruction, price));
}

ckit_status ckit_session_progress(ckit_session *session, ckit_id instruction,
                                  const ckit_term *value)
{
    if (!session_begin(session))
        return session->error.status;
    return session_outcome(session, ckit_progress(session->role, instruction, value));
}

ckit_status ckit_session_lease_left(ckit_session *session, ckit_id instruction, ckit_time *left)
{
    if (!session_begin(session))
        return session->error.status;
    *left = ckit_lease_left(session->role, instruction);
    return CKIT_OK;
}

ckit_status ckit_session_finish(ckit_session *session, ckit_id instruction, ckit_outcome outcome,
                                const ckit_term *result, const char *reason)
{
    if (!session_begin(session))
        return session->error.status;
    if (ckit_finish(session->role, instruction, outcome, result, reason) != CKIT_OK)
        return session_refused(session);
    queue_drop(&session->events, CKIT_SESSION_SHARE, instruction);
    queue_drop(&session->events, CKIT_SESSION_CANCEL, instruction);
    return CKIT_OK;
}

ckit_status ckit_session_send(ckit_session *session, const char *to, const ckit_term *content)
{
    if (!session_begin(session))
        return session->error.status;
    return session_outcome(session, ckit_send(session->role, to, content));
}

ckit_status ckit_session_leave(ckit_session *session, const char *group)
{
    if (!session_begin(session))
        return session->error.status;
    return session_outcome(session, ckit_leave(ckit_role_agent(session->role), group));
}

ckit_status ckit_session_dissolve(ckit_session *session, const char *group)
{
    if (!session_begin(session))
        return session->error.status;
    return session_outcome(session, ckit_dissolve(ckit_role_agent(session->role), group));
}
