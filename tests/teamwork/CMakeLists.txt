if(NOT TARGET ckit_teamwork OR NOT TARGET ckit_vehicle)
  return()
endif()

set(adapter ${PROJECT_SOURCE_DIR}/adapters/planners/teamwork)
ckit_test(teamwork
  SOURCES assignment_test.c cleanup_test.c commitment_test.c drill.c language_test.c lending_test.c
          memory_test.c plans_test.c projection_test.c ${adapter}/assignment.c
  LINK ckit_teamwork ckit_actions ckit_vehicle)
target_include_directories(test_teamwork PRIVATE ${adapter})

if(TARGET ckit_cli AND TARGET ckit_process)
  add_test(NAME teamwork/protocol
           COMMAND ckit_cli run --check "${CMAKE_CURRENT_SOURCE_DIR}/protocol.yaml")
  set_tests_properties(teamwork/protocol PROPERTIES
    PASS_REGULAR_EXPRESSION "crew asked passed: passed\n" FAIL_REGULAR_EXPRESSION "Traceback|Sanitizer")
endif()

if(TARGET ckit_cli AND TARGET ckit_console)
  find_program(PYTHON python3 REQUIRED)
  add_test(NAME teamwork/command
           COMMAND "${PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/command_test.py" $<TARGET_FILE:ckit_cli>)
  set_tests_properties(teamwork/command PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/agreements")
endif()
