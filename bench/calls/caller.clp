; Tells a fact so many times, and reports how many of the calls succeeded. Rules never ask, as
; beliefs come to them.
(defrule call
  (wanted ?count)
  =>
  (bind ?total 0)
  (loop-for-count (?number ?count)
    (if (count ?number) then (bind ?total (+ ?total 1))))
  (report ?total)
  (exit))
