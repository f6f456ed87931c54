if(NOT TARGET ckit_pddl)
  return()
endif()
ckit_test(pddl SOURCES language_test.c solver_test.c LINK ckit_pddl)

ckit_test(pddl_planner
  SOURCES ../cli/session.c command_test.c outside_test.c planner_test.c settings_test.c)
add_dependencies(test_pddl_planner ckit_cli)
target_include_directories(test_pddl_planner PRIVATE ../cli)
target_compile_definitions(test_pddl_planner PRIVATE _XOPEN_SOURCE=700
  CKIT_COMMAND="$<TARGET_FILE:ckit_cli>")

find_program(PYTHON python3 REQUIRED)
add_test(NAME pddl_competition
         COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/competition.py" $<TARGET_FILE:ckit_cli>)
set_tests_properties(pddl_competition PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
