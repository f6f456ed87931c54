# The mission key `teamwork`: social plans, collective commitments and lending.
ckit_adapter(teamwork
  SOURCES assignment.c casting.c commitment.c conducting.c grammar.c key.c leader.c lending.c
          letters.c library.c loan.c performance.c reader.c steps.c teammate.c undertaking.c
  PUBLIC ckit_mission PRIVATE m INNER ckit_planning ckit_plumbing)

if(TARGET ckit_teamwork AND TARGET ckit_process)
  target_sources(ckit_teamwork_objects PRIVATE methods.c)
  target_compile_definitions(ckit_teamwork_objects PRIVATE TEAMWORK_WITH_METHODS)
  target_link_libraries(ckit_teamwork PRIVATE ckit_process)
endif()
