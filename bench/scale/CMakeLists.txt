add_executable(bench_scale missions.c scale.c)
target_link_libraries(bench_scale PRIVATE ckit_actions)
