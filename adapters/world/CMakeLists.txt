# Maps, routes, movers and targets. It knows nothing of the kit.
include(Sealed.cmake)
ckit_sealed_library(ckit_world
  area.c idleness.c map.c map_file.c map_graph.c map_grid.c map_text.c min_queue.c motion.c mover.c
  patrol.c pursuit.c search.c sight.c target.c tour.c tour_order.c travel.c world.c)
target_include_directories(ckit_world PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(ckit_world PRIVATE m)
