# The mission key `teamwork`: social plans, collective commitments and lending.
ckit_adapter(teamwork
  SOURCES assignment.c casting.c commitment.c conducting.c grammar.c key.c leader.c lending.c
          letters.c library.c loan.c performance.c reader.c steps.c teammate.c undertaking.c
  PUBLIC ckit_mission PRIVATE m INNER ckit_planning ckit_plumbing)
ckit_add_methods(teamwork)
