# The mission file: its loader, its checks, and the descriptor through which adapters own its keys.
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
add_library(ckit_mission STATIC
  agent.c config.c diagnostics.c facts.c goal.c hierarchy.c mapping.c mission.c network.c plug.c
  role.c roster.c scalar.c script.c source.c storage.c suggest.c supply.c tree.c variables.c)
set_target_properties(ckit_mission PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(ckit_mission PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(ckit_mission PUBLIC ckit_static PRIVATE PkgConfig::libyaml m)
