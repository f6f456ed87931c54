ckit_test(world
  SOURCES map_test.c memory_test.c patrol_test.c pursuit_test.c scene.c travel_test.c
  LINK ckit_world ckit_test_scarcity)
