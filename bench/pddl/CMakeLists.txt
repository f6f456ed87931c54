if(TARGET ckit_pddl)
  add_executable(bench_pddl solve.c)
  target_link_libraries(bench_pddl PRIVATE ckit_pddl)
endif()
