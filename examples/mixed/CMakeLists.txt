# The mission, and the other planners that it names, go beside its plug-in.
if(TARGET ckit_library)
  ckit_plugin(example_van van van.c)
  foreach(file IN ITEMS mission.yaml transport.clp ambulance.py ../prolog/ckit.pl ../prolog/medic.pl
                        ../prolog/wrapped.pl)
    configure_file(${file} ${file} COPYONLY)
  endforeach()
endif()
