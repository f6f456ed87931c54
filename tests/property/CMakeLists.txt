ckit_test(property
  SOURCES beliefs.c faults.c invariants.c journal.c letters.c organisation.c requests.c roles.c scenario.c seeds.c
          shapes.c storm.c
  LINK ckit_test_checker)
target_compile_definitions(test_property PRIVATE PROGRAM="$<TARGET_FILE:test_property>")
target_compile_options(test_property PRIVATE -O1)
