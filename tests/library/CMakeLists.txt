if(NOT TARGET ckit_library)
  return()
endif()
enable_language(CXX)

ckit_test(library SOURCES library_test.c LINK ckit_library ckit_test_rehearsal)
target_compile_definitions(test_library PRIVATE PLUGINS="${CMAKE_CURRENT_BINARY_DIR}/")

# plugin(NAME SOURCE [DEFINITION])
function(plugin name source)
  ckit_plugin(test_plugin_${name} ${name} plugins/${source})
  target_compile_definitions(test_plugin_${name} PRIVATE ${ARGN})
  add_dependencies(test_library test_plugin_${name})
endfunction()

# Two of the project's warnings are for C alone.
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "-prototypes$")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

plugin(loop loop.c)
plugin(callbacks callbacks.c)
plugin(program program.c)
plugin(habits habits.c)
plugin(cxx cxx.cpp)
plugin(no_entry faulty.c)
plugin(other_version faulty.c OTHER_VERSION)
plugin(empty faulty.c EMPTY)
plugin(no_main faulty.c NO_MAIN)
plugin(unlinked faulty.c UNLINKED)

if(TARGET ckit_cli)
  find_program(PYTHON python3 REQUIRED)
  add_test(NAME library/command COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/command_test.py"
                                        $<TARGET_FILE:ckit_cli> $<TARGET_FILE:test_plugin_habits>)
endif()
