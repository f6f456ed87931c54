/* Works out expressions. All numbers are finite doubles. */
#ifndef AGENTSPEAK_ARITHMETIC_H
#define AGENTSPEAK_ARITHMETIC_H

#include "mind/mind.h"

/* The resolved term, with a value in place of each expression whose operands have one. */
term *evaluate(struct mind *mind, term *given);

/* Whether a call such as math.abs(X) has a name and an arity that are built in. */
bool function_exists(const term *call);

#endif
