add_executable(example_gardener gardener.c robot.c)

# The mission goes beside the plug-in that it names.
if(TARGET ckit_library)
  ckit_plugin(example_gardener_plugin gardener gardener.c wrapped.c)
  configure_file(mission.yaml mission.yaml COPYONLY)
endif()
