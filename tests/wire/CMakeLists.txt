ckit_test(wire SOURCES wire_test.c ../support/peer.c
  LINK ckit_static PkgConfig::msgpack PkgConfig::libuv PkgConfig::jansson)
