# Everything that plugs in. Each adapter is written against the public headers alone.
add_subdirectory(world)
add_subdirectory(mission)
add_subdirectory(bodies/actions)
add_subdirectory(bodies/vehicle)
add_subdirectory(trace)
add_subdirectory(cli)
