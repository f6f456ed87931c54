; Takes each patient to the infirmary or, if the way there is blocked, to the clinic.
(defrule to-the-infirmary
  ?patient <- (patient ?who)
  (not (blocked infirmary))
  =>
  (lift ?who)
  (take-to infirmary)
  (retract ?patient))

(defrule to-the-clinic
  ?patient <- (patient ?who)
  (blocked infirmary)
  =>
  (lift ?who)
  (take-to clinic)
  (retract ?patient))
