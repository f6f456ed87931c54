# The `ckit` command. It links every adapter that was built, and knows each as CKIT_WITH_NAME.
foreach(adapter IN ITEMS ckit_mission ckit_actions ckit_vehicle ckit_trace)
  if(NOT TARGET ${adapter})
    message(NOTICE "Leaving out the ckit command: it needs ${adapter}")
    return()
  endif()
endforeach()

add_executable(ckit_cli arguments.c check.c complain.c graph.c interrupt.c load.c main.c progress.c
               run.c sink.c)
set_target_properties(ckit_cli PROPERTIES OUTPUT_NAME ckit)
target_compile_definitions(ckit_cli PRIVATE CKIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ckit_cli PRIVATE ckit_plumbing)

get_property(adapters GLOBAL PROPERTY CKIT_ADAPTERS)
foreach(adapter IN LISTS adapters)
  string(TOUPPER ${adapter} name)
  target_compile_definitions(ckit_cli PRIVATE CKIT_WITH_${name})
  target_link_libraries(ckit_cli PRIVATE ckit_${adapter})
endforeach()

# A subcommand is built where its adapter is.
function(ckit_subcommand adapter source)
  if(TARGET ckit_${adapter})
    target_sources(ckit_cli PRIVATE ${source})
  endif()
endfunction()
ckit_subcommand(console console.c)
ckit_subcommand(console visit.c)
ckit_subcommand(flat compare.c)
ckit_subcommand(inspector view.c)
ckit_subcommand(pddl plan.c)
ckit_subcommand(transports keygen.c)
ckit_subcommand(transports host.c)

configure_file(ckit.1.in ckit.1 @ONLY)
if(CKIT_IS_TOP_LEVEL)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/ckit.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
          RENAME ckit)
endif()
