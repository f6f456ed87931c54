/* A small domain, in which lamps are lit, and the part of a library that goes with it. */
#ifndef TESTS_LAMPS_H
#define TESTS_LAMPS_H

#include "stage.h"

#include <ckit/partner.h>

#define LAMPS                                                                       \
    "(define (domain lamps) (:predicates (lit ?lamp))"                              \
    "  (:action light :parameters (?lamp) :precondition (and) :effect (lit ?lamp))" \
    "  (:action kindle :parameters (?lamp) :precondition (and) :effect (lit ?lamp)))"

#define LAMP_STATES "state ?n\n holds lit(?n)\nperceive lit(_)\n"

#endif
