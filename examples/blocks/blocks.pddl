; The blocks world. It says nothing of arms: any number of them can make its moves.
(define (domain blocks)
  (:requirements :strips :equality :negative-preconditions)
  (:predicates (on ?block ?under) (on-table ?block) (clear ?block))

  (:action stack
    :parameters (?block ?under)
    :precondition (and (on-table ?block) (clear ?block) (clear ?under) (not (= ?block ?under)))
    :effect (and (on ?block ?under) (not (on-table ?block)) (not (clear ?under))))

  (:action unstack
    :parameters (?block ?under)
    :precondition (and (on ?block ?under) (clear ?block))
    :effect (and (on-table ?block) (clear ?under) (not (on ?block ?under)))))
