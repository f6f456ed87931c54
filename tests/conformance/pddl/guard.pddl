; Douses a fire, and refills first if the water is low.
(define (domain guard)
  (:requirements :strips :negative-preconditions)
  (:predicates (fire ?place) (enough-water))
  (:action refill :precondition (not (enough-water)) :effect (enough-water))
  (:action douse
    :parameters (?place)
    :precondition (and (fire ?place) (enough-water))
    :effect (not (fire ?place))))
