# The mission key `actions`: tasks that take simulated time, or that run a command.
add_library(ckit_actions STATIC body.c command.c settings.c)
set_target_properties(ckit_actions PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(ckit_actions PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(ckit_actions PUBLIC ckit_mission PRIVATE PkgConfig::libuv)
