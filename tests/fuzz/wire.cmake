target_sources(fuzz_wire PRIVATE ../support/peer.c)
target_link_libraries(fuzz_wire PRIVATE ckit_static PkgConfig::msgpack PkgConfig::libuv)
