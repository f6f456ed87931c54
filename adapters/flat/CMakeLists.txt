# The flat teams, and their comparison with a hierarchy.
ckit_find_module(jansson jansson)
find_path(UTHASH_INCLUDE_DIR uthash.h)
if(NOT TARGET PkgConfig::jansson OR NOT UTHASH_INCLUDE_DIR)
  message(NOTICE "Leaving out the flat teams: they need jansson and uthash")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c teams/*.c)
ckit_adapter(flat SOURCES ${sources} PUBLIC ckit_mission PRIVATE PkgConfig::jansson)
if(TARGET ckit_flat)
  target_include_directories(ckit_flat_objects PRIVATE ${UTHASH_INCLUDE_DIR})
endif()
