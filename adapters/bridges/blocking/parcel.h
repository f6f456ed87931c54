/* Copies of results, which share nothing with the kit. Each is NULL if memory ran out, and is freed
 * by ckit_client_free(). */
#ifndef BLOCKING_PARCEL_H
#define BLOCKING_PARCEL_H

#include <ckit/blocking.h>

const ckit_answer *parcel_answer(const ckit_answer *answer);
const ckit_session_event *parcel_event(const ckit_session_event *event);
const ckit_actuator *parcel_actuators(const ckit_actuator *actuators, size_t count);
const char *parcel_text(const char *text);

#endif
