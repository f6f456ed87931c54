/* A session at `head`, below `boss` and above `robot`, in a simulator that checks the invariants.
 */
#ifndef TESTS_SESSION_FIXTURE_H
#define TESTS_SESSION_FIXTURE_H

#include <ckit/ckit.h>
#include <ckit/session.h>
#include <criterion/criterion.h>

#define assert_ok(call) \
    cr_assert_eq(call, CKIT_OK, "%s: %s", #call, ckit_session_error(session)->message)

extern ckit *kit;
extern ckit_session *session;
extern ckit_role *boss;
extern ckit_role *robot;          /* it does `sweep` at once, and `guard` for ever */
extern ckit_id robot_instruction; /* its latest */

/* The session has a `table`, which may be NULL. */
void begin_with(const ckit_session_table *table, bool check);
void begin(void);
void end(void);
void run(double seconds);
const ckit_term *term(const char *format, ...) CKIT_PRINTF(1, 2);

/* The next event, in a few words such as "instruction lift(1)" or "change +p=1 -p=2". It runs the
 * kit until then, for `timeout` seconds at most. */
const char *next_about(ckit_id id, double timeout);
const char *next(void);
/* That event's `id` and `skipped`. */
extern ckit_session_event last;

/* A report function that stores the outcome's name in a `const char *`. */
void note_outcome(ckit_role *role, const ckit_report *report, void *outcome);

#endif
