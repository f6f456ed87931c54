ckit_test(cli SOURCES graph_test.c mistakes_test.c run_test.c session.c usage_test.c)
add_dependencies(test_cli ckit_cli)
target_compile_definitions(test_cli PRIVATE _XOPEN_SOURCE=700
  CKIT_COMMAND="$<TARGET_FILE:ckit_cli>" CKIT_VERSION="${PROJECT_VERSION}")

if(CKIT_EXAMPLES)
  add_test(NAME example/planner
           COMMAND bash -o pipefail -c [["$0" | diff -u "$1" -]] $<TARGET_FILE:example_planner>
                   "${PROJECT_SOURCE_DIR}/examples/planner/output.txt")
endif()
