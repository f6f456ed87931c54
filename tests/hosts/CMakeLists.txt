# `ckit run --host`, as real processes. The benchmarks' cluster.py starts and follows them.
file(GLOB modules CONFIGURE_DEPENDS *_test.py)
foreach(module IN LISTS modules)
  get_filename_component(name "${module}" NAME_WE)
  string(REPLACE _test "" subject ${name})
  add_test(NAME hosts/${subject} COMMAND python3 -B -m unittest ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(hosts/${subject} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "CKIT=$<TARGET_FILE:ckit_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/hosts")
endforeach()
