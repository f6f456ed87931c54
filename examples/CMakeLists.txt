# The examples that are C programs. The others are missions, for `ckit run`.
add_executable(example_planner planner/planner.c)
target_link_libraries(example_planner PRIVATE ckit_static)

ckit_add_subdirectories()
