if(TARGET ckit_teamwork)
  add_executable(bench_teamwork depth.c)
  target_link_libraries(bench_teamwork PRIVATE ckit_teamwork)
endif()
