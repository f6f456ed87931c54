# A person as a planner, at a terminal or through a pipe; and one question or task from a script.
ckit_find_module(libedit libedit)
ckit_adapter(console
  SOURCES call.c clock.c command.c console.c editor.c errand.c input.c item.c output.c show.c
          survey.c term.c verbs.c views.c vocabulary.c
  PUBLIC ckit_mission
  PRIVATE ckit_remote ckit_trace ckit_transports PkgConfig::jansson PkgConfig::libedit
          PkgConfig::libuv
  INNER ckit_json ckit_plumbing)
if(TARGET ckit_console)
  target_compile_definitions(ckit_console_objects PRIVATE _GNU_SOURCE) # for wcwidth()
endif()
