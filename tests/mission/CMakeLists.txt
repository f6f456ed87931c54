add_library(ckit_test_rehearsal OBJECT rehearsal.c)
target_include_directories(ckit_test_rehearsal PUBLIC .)
target_link_libraries(ckit_test_rehearsal PUBLIC ckit_actions ckit_test_support)

ckit_test(mission
  SOURCES adapter_test.c keys_test.c memory_test.c mistakes_test.c scale_test.c yaml_test.c
  LINK ckit_test_rehearsal ckit_test_scarcity)
