# The mission of bench/soak, with its memory counted and with its allocations failing.
set(soak "${PROJECT_SOURCE_DIR}/bench/soak")
ckit_test(endurance
  SOURCES growth_test.c meter.c shortage_test.c "${soak}/chief.c" "${soak}/churn.c" "${soak}/party.c"
  LINK ckit_static PkgConfig::libuv)
target_include_directories(test_endurance PRIVATE "${soak}")
target_compile_definitions(test_endurance PRIVATE SANITIZED=$<BOOL:${CKIT_SANITIZE}>)
