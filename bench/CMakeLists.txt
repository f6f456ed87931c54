# The benchmarks. They are built where the command is, as they need the same adapters.
if(NOT TARGET ckit_cli)
  return()
endif()

add_executable(bench_scale scale.c scale_missions.c)
target_link_libraries(bench_scale PRIVATE ckit_actions)

add_executable(bench_patrol patrol.c patrol_baseline.c patrol_team.c)
target_link_libraries(bench_patrol PRIVATE ckit_vehicle m)

ckit_add_subdirectories()
