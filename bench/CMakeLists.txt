# The benchmarks. They are built where the command is, as they need the same adapters.
if(NOT TARGET ckit_cli)
  return()
endif()

ckit_add_subdirectories()
