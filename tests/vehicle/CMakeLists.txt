set(bench ${PROJECT_SOURCE_DIR}/bench)
ckit_test(vehicle
  SOURCES coalition_test.c idleness_test.c memory_test.c mistake_test.c play.c pursuit_test.c
          vehicle_test.c ${bench}/patrol_baseline.c ${bench}/patrol_team.c
  LINK ckit_vehicle)
target_include_directories(test_vehicle PRIVATE ${bench})
