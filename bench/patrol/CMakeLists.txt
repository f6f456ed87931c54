add_executable(bench_patrol baseline.c patrol.c team.c)
target_link_libraries(bench_patrol PRIVATE ckit_vehicle m)
