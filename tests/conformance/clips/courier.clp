; Delivers a parcel by fetching and dropping it.
(defrule deliver
  ?order <- (deliver ?parcel)
  =>
  (if (fetch ?parcel) then (drop ?parcel))
  (retract ?order))
