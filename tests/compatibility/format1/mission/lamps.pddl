(define (domain lamps)
  (:predicates (lit ?lamp) (chosen ?lamp) (fuelled ?lamp))
  (:action choose :parameters (?lamp) :precondition (fuelled ?lamp) :effect (chosen ?lamp))
  (:action light :parameters (?lamp) :precondition (chosen ?lamp) :effect (lit ?lamp)))
