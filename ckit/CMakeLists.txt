# The library that users link, shared and static.
ckit_find_module(libuv libuv)
ckit_find_module(msgpack msgpack-c msgpack)
if(NOT TARGET PkgConfig::libuv OR NOT TARGET PkgConfig::msgpack)
  message(FATAL_ERROR "C-Kit needs libuv and msgpack-c (on Debian, libuv1-dev and libmsgpack-dev)")
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
add_library(ckit_objects OBJECT ${sources})
target_include_directories(ckit_objects PUBLIC include PRIVATE .)
target_link_libraries(ckit_objects PUBLIC ckit_arbitrator PkgConfig::libuv PkgConfig::msgpack)
set_target_properties(ckit_objects PROPERTIES C_VISIBILITY_PRESET hidden)
ckit_count_lines(ckit_objects)
set(objects $<TARGET_OBJECTS:ckit_objects> $<TARGET_OBJECTS:ckit_arbitrator>)

# A message passes through a dozen small files, so GCC optimises across them as it joins them.
set(join "${CMAKE_LINKER}" -r)
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
  set(across -O2 -flto -fno-semantic-interposition
             --param=inline-unit-growth=150 --param=max-inline-insns-auto=60)
  target_compile_options(ckit_objects PRIVATE ${across})
  target_compile_options(ckit_arbitrator PRIVATE ${across})
  set(join "${CMAKE_C_COMPILER}" -r -nostdlib -flto=auto -flinker-output=nolto-rel)
endif()

# An archive would show every internal name to the user's linker. Joining the objects into one lets
# all but the public names be made local.
add_custom_command(
  OUTPUT ckit.o
  COMMAND ${join} -o ckit.o ${objects}
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden ckit.o
  DEPENDS ckit_objects ckit_arbitrator ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(ckit_static STATIC "${CMAKE_CURRENT_BINARY_DIR}/ckit.o")
add_library(ckit_shared SHARED "${CMAKE_CURRENT_BINARY_DIR}/ckit.o")
add_dependencies(ckit_shared ckit_static) # so that only one of them makes the object
target_link_libraries(ckit_static PUBLIC PkgConfig::libuv PkgConfig::msgpack m)
target_link_libraries(ckit_shared PRIVATE PkgConfig::libuv PkgConfig::msgpack m)
set_target_properties(ckit_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library IN ITEMS ckit_static ckit_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME ckit LINKER_LANGUAGE C)
  target_include_directories(
    ${library} INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                         "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/arbitrator/include>")
endforeach()
add_library(ckit::ckit ALIAS ckit_shared)
add_library(ckit::static ALIAS ckit_static)
