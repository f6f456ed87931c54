if(NOT TARGET ckit_blocking)
  return()
endif()

ckit_test(blocking SOURCES fixture.c life_test.c terms_test.c verbs_test.c
                   LINK ckit_blocking ckit_test_rehearsal pthread)

# ThreadSanitizer goes with neither the other sanitizers nor Criterion, so its test is a project of
# its own, which builds the library again.
include(ExternalProject)
ExternalProject_Add(test_races
  SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/races"
  BINARY_DIR races
  CMAKE_ARGS "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}"
             "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}"
             "-DCMAKE_C_FLAGS=-g1 -fsanitize=thread"
  BUILD_ALWAYS ON
  INSTALL_COMMAND "")
add_test(NAME races COMMAND "${CMAKE_CURRENT_BINARY_DIR}/races/races")
# The same program with a race put in, to show that the sanitizer is watching the library.
add_test(NAME races_are_seen COMMAND "${CMAKE_CURRENT_BINARY_DIR}/races/races" --race)
set_tests_properties(races races_are_seen PROPERTIES TIMEOUT 300)
set_tests_properties(races_are_seen PROPERTIES PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
