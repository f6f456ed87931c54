# The mission key `agreements`: shared tasks that change only by an accepted proposal.
ckit_adapter(agreements
  SOURCES acts.c dialogue.c key.c letters.c party.c pursuit.c recipes.c space.c
  PUBLIC ckit_mission INNER ckit_planning ckit_plumbing)
ckit_add_methods(agreements)
