# What find_package(ckit) reads. It gives ckit::ckit (shared), ckit::static, and the adapters:
# ckit::mission, ckit::actions, ckit::world, ckit::vehicle and ckit::trace.

# Only the static libraries need these, so a missing one is an error only where it is linked.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(libuv QUIET IMPORTED_TARGET libuv)
  pkg_check_modules(libyaml QUIET IMPORTED_TARGET yaml-0.1)
  pkg_check_modules(jansson QUIET IMPORTED_TARGET jansson)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ckit-targets.cmake")
