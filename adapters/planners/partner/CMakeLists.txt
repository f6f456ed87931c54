# The mission key `partner`: an agent that works beside a person, by the person's strategy.
ckit_adapter(partner
  SOURCES beliefs.c conduct.c key.c library.c partner.c planning.c strategy.c
  PUBLIC ckit_mission PRIVATE ckit_pddl INNER ckit_planning ckit_plumbing)
ckit_add_methods(partner)
