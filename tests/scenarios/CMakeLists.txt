file(GLOB scenarios CONFIGURE_DEPENDS *.txt)
list(REMOVE_ITEM scenarios "${CMAKE_CURRENT_LIST_FILE}")
foreach(scenario IN LISTS scenarios)
  get_filename_component(name "${scenario}" NAME_WE)
  add_test(NAME scenario/${name}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/play" $<TARGET_FILE:ckit_cli> "${scenario}")
  set_tests_properties(scenario/${name} PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77)
endforeach()
