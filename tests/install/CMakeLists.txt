# These tests see the project as its users do: installed.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/prefix")
add_test(NAME install/install COMMAND ${CMAKE_COMMAND} --install "${PROJECT_BINARY_DIR}"
                                      --prefix "${prefix}")
add_test(NAME install/remove COMMAND ${CMAKE_COMMAND} -E rm -r "${prefix}")
set_tests_properties(install/install PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(install/remove PROPERTIES FIXTURES_CLEANUP installed)

set(environment "SOURCE=${PROJECT_SOURCE_DIR}" "PREFIX=${prefix}" "LIBDIR=${CMAKE_INSTALL_LIBDIR}"
    "CC=${CMAKE_C_COMPILER}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    "CFLAGS=$<$<BOOL:${CKIT_SANITIZE}>:-fsanitize=address,undefined> $<$<BOOL:${CKIT_COVERAGE}>:--coverage>")
foreach(name IN ITEMS cmake-package headers manual pkg-config symbols)
  add_test(NAME install/${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  set_tests_properties(install/${name} PROPERTIES
    FIXTURES_REQUIRED installed ENVIRONMENT "${environment}" TIMEOUT 300)
endforeach()

# Built here too, so that they get the project's warnings and linters.
add_library(users_programs OBJECT load_plug_in.c tell_story.c)
target_link_libraries(users_programs PRIVATE ckit_actions ckit_library ckit_vehicle ckit_trace)
