# Vehicles on a map, for C programs and as the mission keys `world` and `vehicle`.
ckit_sealed_library(ckit_vehicle
  fleet.c notes.c price.c pursuer.c senses.c vehicle.c vehicle_key.c world_key.c)
target_include_directories(ckit_vehicle PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(ckit_vehicle PUBLIC ckit_mission ckit_world PRIVATE m)
