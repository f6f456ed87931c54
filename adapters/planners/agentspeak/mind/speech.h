/* What each performative means to the agent that hears it. */
#ifndef AGENTSPEAK_SPEECH_H
#define AGENTSPEAK_SPEECH_H

#include "mind/mind.h"

/* A plan `+!kqml_received(...)` that applies takes the message in place of its usual meaning. */
void heed(struct mind *mind, term *message);

/* A literal, or each in a list, with the sender as its source. */
term *from_sender(struct heap *heap, term *content, term *sender);

#endif
