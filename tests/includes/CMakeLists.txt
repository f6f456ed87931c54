find_program(PYTHON python3 REQUIRED)
add_test(NAME includes COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py")
