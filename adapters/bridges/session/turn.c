/* Lockstep with the simulator. A planner runs only inside a callback, so one runs at a time and in
 * a fixed order.
 *
 * Its calls are charged to a clock of its own, which may lead the kit's by a burst. A loop that
 * sleeps therefore keeps its period exactly, and one that never does is made to wait. */
#include "state.h"

static void on_turn_due(ckit *kit, void *context)
{
    (void)kit;
    ckit_session *session = context;
    session->next_turn = 0;
    turn_take(session);
}

static bool may_call(const ckit_session *session)
{
    return session->table->turn && !ckit_loop_of(session->kit) && ckit_session_role(session) &&
           session->wait_count == 0 && !session->next_turn;
}

void turn_schedule(ckit_session *session, ckit_time delay)
{
    if (may_call(session))
        session->next_turn =
            ckit_after(session->kit, delay, &(ckit_timer_options){.role = session->role},
                       on_turn_due, session);
}

void turn_take(ckit_session *session)
{
    ckit_time now = ckit_now(session->kit);
    if (session->busy_until < now)
        session->busy_until = now;
    while (may_call(session)) {
        ckit_time lead = session->busy_until - now;
        if (lead >= CKIT_SESSION_BURST * CKIT_SESSION_CALL_TIME) {
            turn_schedule(session, lead);
            return;
        }
        session->busy_until += CKIT_SESSION_CALL_TIME;
        session->table->turn(session, session->context);
    }
}
