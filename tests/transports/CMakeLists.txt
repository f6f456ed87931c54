find_program(NATS_SERVER nats-server PATHS /usr/sbin REQUIRED)

add_library(ckit_test_site OBJECT site.c)
target_include_directories(ckit_test_site PUBLIC .)
target_link_libraries(ckit_test_site PUBLIC ckit_transports ckit_test_support PkgConfig::libuv)
target_compile_definitions(ckit_test_site PUBLIC _GNU_SOURCE PRIVATE NATS_SERVER="${NATS_SERVER}")

ckit_test(transports
  SOURCES intruder.c node.c guard_test.c nats_test.c packets_test.c stream_test.c tls_test.c
  LINK ckit_test_site)
ckit_test(transport_keys SOURCES keys_test.c LINK ckit_transports ckit_test_rehearsal)

set(udp "${PROJECT_SOURCE_DIR}/examples/udp")
ckit_test(transport_conformance SOURCES conformance_test.c "${udp}/transport.c" LINK ckit_test_site)
target_include_directories(test_transport_conformance PRIVATE "${udp}")
