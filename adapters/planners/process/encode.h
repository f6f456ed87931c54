/* From the kit's results to JSON. Each returns a new reference, or NULL if memory ran out. */
#ifndef PROCESS_ENCODE_H
#define PROCESS_ENCODE_H

#include <ckit/session.h>
#include <jansson.h>

json_t *encode_id(ckit_id id);
json_t *encode_time(ckit_time time);
/* As for ckit_call_reply(). */
json_t *encode_fields(const ckit_term *fields);
json_t *encode_answer(ckit *kit, const ckit_answer *answer);
json_t *encode_actuators(const ckit_actuator *actuators, size_t count, bool for_task);
json_t *encode_event(ckit_session *session, const ckit_session_event *event);

#endif
