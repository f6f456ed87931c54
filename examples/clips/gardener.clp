; A planner for one robot gardener: it waters the driest bed, and refills its tank when it must.
; By itself, `clips -f2 gardener.clp`, it prints what a toy robot does, and has finished when it may
; rest.

(deftemplate bed (slot number) (slot moisture))
(deftemplate tank (slot litres))

; ---- The toy robot ----

(defglobal ?*tank* = 20 ?*moisture* = (create$ 25 60 10))

(deffacts morning (look))

(deffunction sense ()
  (do-for-all-facts ((?old bed tank)) TRUE (retract ?old))
  (assert (tank (litres ?*tank*)))
  (progn$ (?level ?*moisture*) (assert (bed (number (- ?level-index 1)) (moisture ?level)))))

(deffunction act (?verb ?bed)
  (printout t ?verb "(" ?bed ")" crlf)
  (bind ?*tank* (if (eq ?verb water) then 0 else 20))
  (if (eq ?verb water) then (bind ?*moisture* (replace$ ?*moisture* (+ ?bed 1) (+ ?bed 1) 80))))

(deffunction sleep (?seconds)
  (exit))

; ---- The planner ----

(defrule look
  (declare (salience 1))
  ?look <- (look)
  =>
  (retract ?look)
  (sense)
  (assert (choose)))

(defrule tend-the-driest
  ?choose <- (choose)
  (bed (number ?bed) (moisture ?level&:(< ?level 30)))
  (not (bed (moisture ?other&:(< ?other ?level))))
  (tank (litres ?litres))
  =>
  (retract ?choose)
  (act (if (< ?litres 15) then refill else water) ?bed)
  (assert (look)))

(defrule rest
  (declare (salience -1))
  ?choose <- (choose)
  =>
  (retract ?choose)
  (sleep 1)
  (assert (look)))

(reset)
(run)
