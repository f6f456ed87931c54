# The limits of docs/limits.md that no test of their own subject tries, and outputs with no room.
ckit_test(limits SOURCES kit_test.c ../support/peer.c
  LINK ckit_static PkgConfig::msgpack PkgConfig::libuv)

if(NOT TARGET ckit_console)
  return()
endif()

ckit_test(guests SOURCES guests_test.c LINK ckit_remote ckit_transports PkgConfig::libuv)

foreach(subject IN ITEMS input output running)
  add_test(NAME limits/${subject} COMMAND /usr/bin/python3 -B -m unittest ${subject}_test
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(limits/${subject} PROPERTIES TIMEOUT 300 ENVIRONMENT
                       "CKIT=$<TARGET_FILE:ckit_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/console")
endforeach()
