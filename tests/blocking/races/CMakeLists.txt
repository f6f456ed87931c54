cmake_minimum_required(VERSION 3.18)
project(races LANGUAGES C)

add_subdirectory(../../.. ckit EXCLUDE_FROM_ALL)
add_executable(races races.c)
target_link_libraries(races PRIVATE ckit_blocking pthread)
