(define (domain switches)
  (:predicates (lit ?lamp))
  (:action light :parameters (?lamp) :precondition (and) :effect (lit ?lamp)))
