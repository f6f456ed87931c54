/* Puts faults into words. */
#ifndef TRANSPORTS_FAULT_H
#define TRANSPORTS_FAULT_H

#include "plumbing/error.h"

/* An errno value, in words that can go inside a sentence. */
const char *system_fault(int code);

#endif
