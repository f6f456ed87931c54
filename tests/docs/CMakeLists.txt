# It is Debian's Python that has the Markdown parser.
set(python /usr/bin/python3 -B)
add_test(NAME docs/lint COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/lint_test.py")

add_test(NAME docs/blocks COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/blocks_test.py")
set(environment "PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts" "LIBDIR=${CMAKE_INSTALL_LIBDIR}"
    "PREFIX=${PROJECT_BINARY_DIR}/tests/install/prefix" "CC=${CMAKE_C_COMPILER}"
    "CFLAGS=$<$<BOOL:${CKIT_SANITIZE}>:-fsanitize=address,undefined> $<$<BOOL:${CKIT_COVERAGE}>:--coverage>")
set_tests_properties(docs/blocks PROPERTIES
  FIXTURES_REQUIRED installed ENVIRONMENT "${environment}" TIMEOUT 300)
