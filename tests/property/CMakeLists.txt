ckit_test(property
  SOURCES beliefs.c invariants.c journal.c organisation.c requests.c roles.c scenario.c seeds.c
          shapes.c storm.c
  LINK ckit_static)
target_include_directories(test_property PRIVATE "${PROJECT_SOURCE_DIR}/ckit/check")
target_compile_definitions(test_property PRIVATE PROGRAM="$<TARGET_FILE:test_property>")
