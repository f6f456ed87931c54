(defrule tend
  ?order <- (tend ?bed)
  (dry ?bed)
  =>
  (so-far)
  (if (water ?bed) then (note ?bed))
  (greet)
  (retract ?order))

(defrule answer
  ?message <- (hail ?from ?word)
  =>
  (retract ?message)
  (enlist)
  (nap)
  (resign))
