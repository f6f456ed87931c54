# The library hides its checker, so tests that call one build their own.
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/ckit/check/*.c")
add_library(ckit_test_checker STATIC ${sources})
ckit_count_lines(ckit_test_checker)
target_include_directories(ckit_test_checker PUBLIC "${PROJECT_SOURCE_DIR}/ckit/check")
target_compile_options(ckit_test_checker PRIVATE -O1)
target_link_libraries(ckit_test_checker PUBLIC ckit_static)

ckit_test(check SOURCES feed.c knowledge.c work.c LINK ckit_test_checker)
