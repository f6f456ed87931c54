; Douses each fire, and refills first if the water is low.
(defrule refill
  (exists (fire ?))
  (water ?litres&:(< ?litres 35))
  =>
  (refill))

(defrule douse
  (fire ?place)
  (water ?litres&:(>= ?litres 35))
  =>
  (douse ?place))
