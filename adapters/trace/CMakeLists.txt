# Events to JSON lines and to a readable story.
pkg_check_modules(jansson IMPORTED_TARGET GLOBAL jansson)
find_path(UTHASH_INCLUDE_DIR uthash.h)
if(NOT jansson_FOUND OR NOT UTHASH_INCLUDE_DIR)
  message(NOTICE "Leaving out the trace: it needs jansson and uthash")
  return()
endif()

add_library(ckit_trace STATIC
  deed.c json_lines.c ledger.c moment.c output.c record.c story.c story_summary.c trace.c)
target_include_directories(ckit_trace
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${UTHASH_INCLUDE_DIR})
target_link_libraries(ckit_trace PUBLIC ckit_static PRIVATE PkgConfig::jansson)
