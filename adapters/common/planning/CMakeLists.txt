# What the planners that keep their state in terms share: teamwork, agreements and the partner.
if(TARGET ckit_mission)
  ckit_inner_library(planning bulletin.c outline.c terms.c)
  target_link_libraries(ckit_planning PRIVATE ckit_mission)
endif()
