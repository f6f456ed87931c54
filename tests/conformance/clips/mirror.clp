; Says what it hears.
(defrule say
  (heard ?x)
  =>
  (assert (said ?x))
  (say ?x))

(defrule unsay
  ?said <- (said ?x)
  (not (heard ?x))
  =>
  (retract ?said)
  (unsay ?x))
