# The mission key `agreements`: shared tasks that change only by an accepted proposal.
ckit_adapter(agreements
  SOURCES acts.c dialogue.c key.c letters.c party.c pursuit.c recipes.c space.c
  PUBLIC ckit_mission INNER ckit_planning ckit_plumbing)

if(TARGET ckit_agreements AND TARGET ckit_process)
  target_sources(ckit_agreements_objects PRIVATE methods.c)
  target_compile_definitions(ckit_agreements_objects PRIVATE AGREEMENTS_WITH_METHODS)
  target_link_libraries(ckit_agreements PRIVATE ckit_process)
endif()
