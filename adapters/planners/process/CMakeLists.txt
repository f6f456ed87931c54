# The kind of planner `run`: the JSON-RPC protocol, the child process, and the Python module.
ckit_find_module(jansson jansson)
ckit_adapter(process
  SOURCES call.c child.c decode.c encode.c methods.c params.c planner.c program.c protocol.c
  PUBLIC ckit_session PRIVATE PkgConfig::jansson PkgConfig::libuv
  INNER ckit_json ckit_plumbing)
if(NOT TARGET ckit_process)
  return()
endif()

# The module lies at the same place, seen from the programs, in the build tree as when installed.
set(installed "${CMAKE_INSTALL_FULL_DATADIR}/ckit/python")
file(RELATIVE_PATH from_programs "${CMAKE_INSTALL_FULL_BINDIR}" "${installed}")
target_compile_definitions(ckit_process_objects PRIVATE
  PYTHON_FROM_PROGRAMS="${from_programs}" PYTHON_INSTALLED="${installed}")
foreach(module IN ITEMS ckit.py ckit_socket.py)
  configure_file(python/${module} "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${from_programs}/${module}"
                 COPYONLY)
  if(CKIT_INSTALL)
    install(FILES python/${module} DESTINATION "${CMAKE_INSTALL_DATADIR}/ckit/python"
            COMPONENT python)
  endif()
endforeach()
