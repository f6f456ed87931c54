# Events to JSON lines and to a readable story.
ckit_find_module(jansson jansson)
find_path(UTHASH_INCLUDE_DIR uthash.h)
if(NOT TARGET PkgConfig::jansson OR NOT UTHASH_INCLUDE_DIR)
  message(NOTICE "Leaving out the trace: it needs jansson and uthash")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
ckit_adapter(trace SOURCES ${sources} PUBLIC ckit_static PRIVATE PkgConfig::jansson
  INNER ckit_json ckit_plumbing)
target_include_directories(ckit_trace_objects PRIVATE ${UTHASH_INCLUDE_DIR})
