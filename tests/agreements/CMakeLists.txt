if(NOT TARGET ckit_agreements)
  return()
endif()

ckit_test(agreements
  SOURCES acts_test.c faults_test.c figures_test.c pair.c recipes_test.c stage.c
  LINK ckit_agreements)

if(TARGET ckit_cli AND TARGET ckit_process AND TARGET ckit_console)
  find_program(PYTHON python3 REQUIRED)
  add_test(NAME agreements/command
           COMMAND "${PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/command_test.py" $<TARGET_FILE:ckit_cli>)
endif()
