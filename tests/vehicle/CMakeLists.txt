set(bench ${PROJECT_SOURCE_DIR}/bench/patrol)
ckit_test(vehicle
  SOURCES coalition_test.c idleness_test.c memory_test.c mistake_test.c play.c pursuit_test.c
          vehicle_test.c ${bench}/baseline.c ${bench}/team.c
  LINK ckit_vehicle)
target_include_directories(test_vehicle PRIVATE ${bench})
