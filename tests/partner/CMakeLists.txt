if(NOT TARGET ckit_partner OR NOT TARGET ckit_agentspeak)
  return()
endif()

ckit_test(partner
  SOURCES ../agreements/stage.c library_test.c stacking_test.c strategy_test.c
  LINK ckit_partner ckit_agentspeak)
target_include_directories(test_partner PRIVATE ../agreements)

if(TARGET ckit_cli AND TARGET ckit_process AND TARGET ckit_console)
  find_program(PYTHON python3 REQUIRED)
  add_test(NAME partner/command
           COMMAND "${PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/command_test.py" $<TARGET_FILE:ckit_cli>)
  set_tests_properties(partner/command PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/agreements")
endif()
