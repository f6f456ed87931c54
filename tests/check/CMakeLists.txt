ckit_test(check SOURCES feed.c knowledge.c work.c LINK ckit_static)
target_include_directories(test_check PRIVATE "${PROJECT_SOURCE_DIR}/ckit/check")
