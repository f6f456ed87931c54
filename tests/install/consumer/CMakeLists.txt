# A project outside the tree, which finds the installed package.
cmake_minimum_required(VERSION 3.18)
project(consumer C)
find_package(ckit 1.0 REQUIRED)

add_executable(shared planner.c)
target_link_libraries(shared PRIVATE ckit::ckit)

add_executable(static planner.c)
target_link_libraries(static PRIVATE ckit::static)

add_executable(with_adapters tell_story.c)
target_link_libraries(with_adapters PRIVATE ckit::actions ckit::vehicle ckit::trace)

add_executable(with_plug_ins load_plug_in.c)
target_link_libraries(with_plug_ins PRIVATE ckit::library)
