find_program(PYTHON python3 REQUIRED)
set(suite "${CMAKE_CURRENT_SOURCE_DIR}")
file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*.yaml)

# ckit_conformance(ADAPTER) plays every scenario with the planners of the calling folder, if the
# target ADAPTER is built.
function(ckit_conformance adapter)
  get_filename_component(kind "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  if(NOT TARGET ${adapter})
    message(NOTICE "Leaving out the conformance of ${kind}: it needs ${adapter}")
    return()
  endif()
  foreach(scenario IN LISTS scenarios)
    get_filename_component(name "${scenario}" NAME_WE)
    add_test(NAME conformance/${kind}/${name}
             COMMAND "${PYTHON}" "${suite}/play.py" $<TARGET_FILE:ckit_cli> ${name}
                     "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
    set_tests_properties(conformance/${kind}/${name} PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

ckit_add_subdirectories()
