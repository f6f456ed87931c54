# Real links between hosts, guarded streams, and the mission keys that describe them.
find_path(UTHASH_INCLUDE_DIR utlist.h)
if(NOT UTHASH_INCLUDE_DIR)
  message(NOTICE "Leaving out the transports: they need uthash")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
set(links PkgConfig::libuv)

# A folder's absent.c stands in for its other files where its library is missing.
macro(add_scheme folder module)
  ckit_find_module(${module} ${module})
  if(TARGET PkgConfig::${module})
    file(GLOB own CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER own EXCLUDE REGEX "/absent.c$")
    list(APPEND sources ${own})
    list(APPEND links PkgConfig::${module})
  else()
    message(NOTICE "Leaving out ${folder}://: it needs ${module}")
    list(APPEND sources ${folder}/absent.c)
  endif()
endmacro()
add_scheme(tls openssl)
add_scheme(nats libnats)

ckit_adapter(transports SOURCES ${sources} PUBLIC ckit_mission PRIVATE ${links}
  INNER ckit_plumbing)
if(TARGET ckit_transports)
  target_include_directories(ckit_transports_objects PRIVATE ${UTHASH_INCLUDE_DIR})
  target_compile_definitions(ckit_transports_objects PRIVATE _GNU_SOURCE)
endif()
