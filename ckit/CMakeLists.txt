# The library that users link.
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET GLOBAL libuv)
add_library(ckit_static INTERFACE)
target_include_directories(ckit_static INTERFACE include ../arbitrator/include)
target_link_libraries(ckit_static INTERFACE PkgConfig::libuv m)
