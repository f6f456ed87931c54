# Vehicles on a map, for C programs and as the mission keys `world` and `vehicle`.
file(GLOB sources CONFIGURE_DEPENDS *.c)
ckit_adapter(vehicle SOURCES ${sources} PUBLIC ckit_mission ckit_world PRIVATE m
  INNER ckit_plumbing)
