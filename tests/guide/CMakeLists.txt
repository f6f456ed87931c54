if(NOT TARGET ckit_cli OR NOT TARGET ckit_library OR NOT TARGET ckit_clips)
  return()
endif()
find_program(PYTHON python3 REQUIRED)

add_test(NAME guide COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/guide_test.py")
set(prefix "${PROJECT_BINARY_DIR}/tests/install/prefix")
set_tests_properties(guide PROPERTIES
  FIXTURES_REQUIRED installed TIMEOUT 300
  ENVIRONMENT "PREFIX=${prefix};PKG_CONFIG_PATH=${prefix}/${CMAKE_INSTALL_LIBDIR}/pkgconfig")
