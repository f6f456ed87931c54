if(NOT TARGET ckit_agentspeak)
  return()
endif()
ckit_test(agentspeak
  SOURCES actions_test.c cycle_test.c failure_test.c language_test.c memory_test.c messages_test.c
          mission_test.c mistakes_test.c stage.c
  LINK ckit_agentspeak ckit_vehicle ckit_test_rehearsal ckit_test_scarcity)
