if(TARGET ckit_agentspeak)
  add_executable(bench_agentspeak cycles.c)
  target_link_libraries(bench_agentspeak PRIVATE ckit_agentspeak)
endif()
