(define (problem dusk) (:domain lamps) (:objects porch hall) (:init) (:goal (lit hall)))
