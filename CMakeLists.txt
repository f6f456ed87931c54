cmake_minimum_required(VERSION 3.18)
project(ckit VERSION 0.1.0 LANGUAGES C DESCRIPTION "Lets one planner lead a team, or a team of teams")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" CKIT_IS_TOP_LEVEL)
option(CKIT_TESTS "Build the tests" OFF)
option(CKIT_EXAMPLES "Build the examples and benchmarks" ${CKIT_IS_TOP_LEVEL})
option(CKIT_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(CKIT_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
find_package(PkgConfig REQUIRED)

add_subdirectory(arbitrator)
add_subdirectory(ckit)
add_subdirectory(adapters)
if(CKIT_EXAMPLES)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()

if(CKIT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(CKIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
