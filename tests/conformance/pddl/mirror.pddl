; Says what it hears, and takes that back afterwards.
(define (domain mirror)
  (:requirements :strips :negative-preconditions)
  (:predicates (heard ?x) (said ?x))
  (:action say :parameters (?x) :precondition (heard ?x) :effect (said ?x))
  (:action retract :parameters (?x) :precondition (not (heard ?x)) :effect (not (said ?x))))
