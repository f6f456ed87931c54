/* The world in the kit's own terms: records, as ckit_mission_summary() describes them. */
#ifndef VEHICLE_NOTES_H
#define VEHICLE_NOTES_H

#include "fleet.h"

/* Tells the kit's observers the map and its areas. False if memory ran out. */
bool note_map(const ckit_fleet *fleet, const ckit_fleet_options *options);

/* Passes an event on to the kit's observers, if it is one that traces show. `agent` is the
 * vehicle's, or NULL for a target. */
void note_world_event(ckit_fleet *fleet, const ckit_agent *agent, const ckit_world_event *event);

/* The `world` part of a mission's summary. NULL if memory ran out. */
const ckit_term *note_world_summary(ckit_fleet *fleet);

#endif
