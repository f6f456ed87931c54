# The console, visits to a running mission and planners on a socket, as real processes.
if(NOT TARGET ckit_console)
  return()
endif()

file(GLOB modules CONFIGURE_DEPENDS *_test.py)
foreach(module IN LISTS modules)
  get_filename_component(name "${module}" NAME_WE)
  string(REPLACE _test "" subject ${name})
  # Debian's own Python, which sees Debian's modules.
  add_test(NAME console/${subject} COMMAND /usr/bin/python3 -B -m unittest ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(console/${subject} PROPERTIES TIMEOUT 300
                       ENVIRONMENT "CKIT=$<TARGET_FILE:ckit_cli>")
endforeach()
