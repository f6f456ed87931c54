# The `ckit` command.
set(adapters ckit_mission ckit_actions ckit_vehicle ckit_trace)
foreach(adapter IN LISTS adapters)
  if(NOT TARGET ${adapter})
    message(NOTICE "Leaving out the ckit command: it needs ${adapter}")
    return()
  endif()
endforeach()

add_executable(ckit_cli check.c complain.c load.c main.c progress.c run.c sink.c)
set_target_properties(ckit_cli PROPERTIES OUTPUT_NAME ckit)
target_compile_definitions(ckit_cli PRIVATE CKIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ckit_cli PRIVATE ${adapters})
