/* Says, in the terms of a mission, why libyaml could not go on. */
#ifndef MISSION_REFUSAL_H
#define MISSION_REFUSAL_H

#include "model.h"

#include <yaml.h>

/* Where the reading stopped. */
typedef struct refusal {
    ckit_mission *mission;
    const char *text;
    size_t length;
    const ckit_config *open_flow; /* the [...] or {...} that it was right inside, or NULL */
    bool in_split_term;           /* which has been reported */
} refusal;

void report_refusal(const refusal *stop, const yaml_parser_t *parser);

#endif
