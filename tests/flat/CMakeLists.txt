if(NOT TARGET ckit_flat OR NOT TARGET ckit_cli)
  return()
endif()

find_program(PYTHON python3 REQUIRED)
add_test(NAME flat COMMAND "${PYTHON}" -B -m unittest compare_test
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(flat PROPERTIES TIMEOUT 300 ENVIRONMENT "CKIT=$<TARGET_FILE:ckit_cli>")
