; What the robot knows of cubes. Each agent has one hand, and reaches the pile and its own side of
; the table.
(define (domain stacking)
  (:requirements :strips)
  (:predicates (near ?thing ?who) (lying ?thing) (holding ?who ?thing) (free ?who)
               (on ?thing ?under) (top ?thing) (flat ?thing) (supporting ?who))

  (:action take
    :parameters (?who ?thing)
    :precondition (and (free ?who) (near ?thing ?who) (lying ?thing))
    :effect (and (holding ?who ?thing) (not (free ?who)) (not (lying ?thing))))

  (:action leave
    :parameters (?who ?thing)
    :precondition (and (holding ?who ?thing) (near ?thing ?who))
    :effect (and (lying ?thing) (free ?who) (not (holding ?who ?thing))))

  (:action put
    :parameters (?who ?thing ?under)
    :precondition (and (holding ?who ?thing) (top ?under) (flat ?under))
    :effect (and (on ?thing ?under) (top ?thing) (free ?who)
                 (not (top ?under)) (not (holding ?who ?thing))))

  (:action take_off
    :parameters (?who ?thing ?under)
    :precondition (and (free ?who) (top ?thing) (on ?thing ?under))
    :effect (and (holding ?who ?thing) (top ?under)
                 (not (free ?who)) (not (top ?thing)) (not (on ?thing ?under))))

  (:action give
    :parameters (?who ?thing ?other)
    :precondition (and (holding ?who ?thing) (free ?other))
    :effect (and (holding ?other ?thing) (free ?who)
                 (not (holding ?who ?thing)) (not (free ?other))))

  (:action support
    :parameters (?who)
    :precondition (free ?who)
    :effect (and (supporting ?who) (not (free ?who))))

  (:action let_go
    :parameters (?who)
    :precondition (supporting ?who)
    :effect (and (free ?who) (not (supporting ?who)))))
