add_executable(example_udp transport.c udp.c)
target_link_libraries(example_udp PRIVATE ckit_static PkgConfig::libuv)
