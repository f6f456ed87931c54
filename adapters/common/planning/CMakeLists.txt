# What the planners that keep their state in terms share: teamwork, agreements and the partner.
if(TARGET ckit_mission)
  ckit_inner_library(planning bulletin.c outline.c role.c terms.c)
  target_link_libraries(ckit_planning PRIVATE ckit_mission)
endif()

# ckit_add_methods(NAME) gives an adapter its methods.c, where the protocol is built.
function(ckit_add_methods name)
  if(TARGET ckit_${name} AND TARGET ckit_process)
    target_sources(ckit_${name}_objects PRIVATE methods.c)
    target_compile_definitions(ckit_${name}_objects PRIVATE WITH_PROTOCOL)
    target_link_libraries(ckit_${name} PRIVATE ckit_process)
  endif()
endfunction()
