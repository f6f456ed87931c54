/* The actions of one role, as its `actions` key describes them. */
#ifndef ACTIONS_ACTION_H
#define ACTIONS_ACTION_H

#include <ckit/mission.h>

typedef struct action {
    const ckit_config *pattern, *node;
    const char *name;       /* of the pattern */
    const ckit_config *run; /* the words of a command, or NULL if it is simulated */
    ckit_offer_options offer;
    ckit_time takes, stops_in;
    bool fails;
} action;

typedef struct action_set {
    ckit_mission *mission;
    size_t count;
    action actions[];
} action_set;

/* Plugs a body that does these actions into a role, and offers them. */
ckit_status actions_create_body(ckit_mission *mission, void *set, ckit_part *part);

#endif
