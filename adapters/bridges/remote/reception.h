/* The reception behind the public handle. */
#ifndef REMOTE_RECEPTION_H
#define REMOTE_RECEPTION_H

#include "logbook.h"

struct ckit_reception {
    ckit *kit;
    ckit_mission *mission;
    struct logbook logbook;
    ckit_role *role;      /* on a host */
    struct guest *guests; /* from other hosts, by name */
};

#endif
