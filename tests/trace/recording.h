/* Simulates a mission, or a kit that a test has set up, and returns its trace. */
#ifndef TESTS_TRACE_RECORDING_H
#define TESTS_TRACE_RECORDING_H

#include "text.h"

#include <ckit/ckit.h>
#include <ckit/trace.h>

/* Makes a kit that is traced in this form. */
ckit *begin_recording(ckit_trace_form form);

/* Runs the kit until it rests, and closes its trace with these parts, which may be NULL. The text
 * lasts until the next recording. */
const char *end_recording(const char *parts);

/* Both steps, for the mission that is `ckit: 1` followed by this text. */
const char *record(ckit_trace_form form, const char *mission);

/* What ckit_trace_finish() returned. */
ckit_status recording_status(void);

/* For a suite's .fini. */
void discard_recording(void);

#endif
