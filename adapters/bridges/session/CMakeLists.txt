# What all planners that own their loop share: the verbs, the queue of events, and lockstep.
ckit_adapter(session SOURCES difference.c queue.c request.c session.c turn.c verbs.c wait.c
             PUBLIC ckit_mission
  INNER ckit_plumbing)
