# The kit's side of the comparison. `run` builds the peers, which need other languages and libraries.
add_executable(bench_tree tree.c)
target_link_libraries(bench_tree PRIVATE ckit_static)

if(TARGET ckit_transports)
  add_executable(bench_net net.c)
  target_link_libraries(bench_net PRIVATE ckit_transports)
endif()
