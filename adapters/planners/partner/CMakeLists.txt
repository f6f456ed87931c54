# The mission key `partner`: an agent that works beside a person, by the person's strategy.
ckit_adapter(partner
  SOURCES beliefs.c conduct.c key.c library.c partner.c planning.c strategy.c
  PUBLIC ckit_mission PRIVATE ckit_pddl INNER ckit_planning ckit_plumbing)

if(TARGET ckit_partner AND TARGET ckit_process)
  target_sources(ckit_partner_objects PRIVATE methods.c)
  target_compile_definitions(ckit_partner_objects PRIVATE PARTNER_WITH_METHODS)
  target_link_libraries(ckit_partner PRIVATE ckit_process)
endif()
