if(TARGET ckit_inspector AND TARGET ckit_cli)
  add_test(NAME inspector COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" $<TARGET_FILE:ckit_cli>)
  set_tests_properties(inspector PROPERTIES TIMEOUT 300)
endif()
