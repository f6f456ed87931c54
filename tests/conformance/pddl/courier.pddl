; Delivers a parcel by fetching and dropping it.
(define (domain courier)
  (:predicates (carried ?parcel) (delivered ?parcel))
  (:action fetch :parameters (?parcel) :effect (carried ?parcel))
  (:action drop
    :parameters (?parcel)
    :precondition (carried ?parcel)
    :effect (and (delivered ?parcel) (not (carried ?parcel)))))
