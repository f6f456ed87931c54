# The kind of planner `agentspeak`.
file(GLOB sources CONFIGURE_DEPENDS actions/*.c kit/*.c mind/*.c syntax/*.c terms/*.c)
find_path(UTHASH_INCLUDE_DIR uthash.h)
if(NOT UTHASH_INCLUDE_DIR)
  message(NOTICE "Leaving out ckit_agentspeak: it needs uthash.h")
  return()
endif()
ckit_adapter(agentspeak SOURCES ${sources} PUBLIC ckit_mission PRIVATE m
  INNER ckit_plumbing)
if(TARGET ckit_agentspeak)
  target_include_directories(ckit_agentspeak_objects SYSTEM PRIVATE "${UTHASH_INCLUDE_DIR}")
endif()
