if(TARGET ckit_transports)
  add_executable(bench_soak chief.c churn.c party.c soak.c)
  target_link_libraries(bench_soak PRIVATE ckit_trace ckit_transports)
endif()
