if(TARGET ckit_library)
  ckit_plugin(bench_caller caller caller.c)
endif()
