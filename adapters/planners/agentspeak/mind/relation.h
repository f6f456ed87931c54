/* The relations `=`, `=..`, `==`, `\==`, `<`, `<=`, `>` and `>=`. */
#ifndef AGENTSPEAK_RELATION_H
#define AGENTSPEAK_RELATION_H

#include "mind/mind.h"

bool relation_holds(struct mind *mind, const term *relation);

#endif
