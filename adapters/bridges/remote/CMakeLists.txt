# Planners that are somewhere else: the kind of planner `listen`, and visits to a running mission.
find_path(UTHASH_INCLUDE_DIR uthash.h)
if(NOT UTHASH_INCLUDE_DIR)
  message(NOTICE "Leaving out ckit_remote: it needs uthash")
  return()
endif()

ckit_adapter(remote SOURCES letter.c listen.c logbook.c reception.c remark.c seat.c visit.c
  PUBLIC ckit_mission PRIVATE ckit_process ckit_transports PkgConfig::libuv
  INNER ckit_plumbing)
if(TARGET ckit_remote)
  target_include_directories(ckit_remote_objects PRIVATE ${UTHASH_INCLUDE_DIR})
endif()
