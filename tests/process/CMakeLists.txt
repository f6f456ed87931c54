if(NOT TARGET ckit_process)
  return()
endif()

find_program(PYTHON python3 REQUIRED)
file(GLOB files CONFIGURE_DEPENDS *_test.py)
foreach(file IN LISTS files)
  get_filename_component(module "${file}" NAME_WE)
  string(REPLACE _test "" name ${module})
  add_test(NAME process/${name} COMMAND "${PYTHON}" -m unittest ${module}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(process/${name} PROPERTIES TIMEOUT 300
                       ENVIRONMENT "CKIT=$<TARGET_FILE:ckit_cli>;PYTHONDONTWRITEBYTECODE=1")
endforeach()
