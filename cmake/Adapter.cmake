# ckit_adapter(NAME SOURCES file... [PUBLIC target...] [PRIVATE target...]) makes the static library
# ckit_NAME, with the folder's include/ckit as its public headers. The command links it, and users
# know it as ckit::NAME. Only its `ckit_` symbols are global, so that no inner name can clash with
# theirs. Its sources are compiled as ckit_NAME_objects, with the include folders of ckit_NAME and
# its links.
# It is left out, with a notice, if a target that it links is missing. After INNER come libraries
# from ckit_inner_library(), of which it takes a hidden copy of what it uses.
function(ckit_adapter name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE;INNER")
  set(library ckit_${name})
  foreach(link IN LISTS arg_PUBLIC arg_PRIVATE arg_INNER)
    if(link MATCHES "^ckit_|::" AND NOT TARGET ${link})
      message(NOTICE "Leaving out ${library}: it needs ${link}")
      return()
    endif()
  endforeach()
  add_library(${library}_objects OBJECT ${arg_SOURCES})
  set_target_properties(${library}_objects PROPERTIES C_VISIBILITY_PRESET hidden)
  target_include_directories(${library}_objects PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}"
                             $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
  foreach(inner IN LISTS arg_INNER)
    target_link_libraries(${library}_objects PRIVATE ${inner})
    list(APPEND archives $<TARGET_FILE:${inner}>)
  endforeach()
  add_custom_command(
    OUTPUT ${library}.o
    COMMAND "${CMAKE_LINKER}" -r -o ${library}.o $<TARGET_OBJECTS:${library}_objects> ${archives}
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=ckit_* --localize-hidden
            ${library}.o
    DEPENDS ${library}_objects $<TARGET_OBJECTS:${library}_objects> ${arg_INNER}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${library} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${library}.o")
  add_library(ckit::${name} ALIAS ${library})
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_property(GLOBAL APPEND PROPERTY CKIT_ADAPTERS ${name})
endfunction()

# ckit_inner_library(NAME source...) makes ckit_NAME from adapters/common/NAME, whose headers are
# included as "NAME/header.h". It is not installed.
function(ckit_inner_library name)
  add_library(ckit_${name} STATIC ${ARGN})
  target_include_directories(ckit_${name} PUBLIC "${PROJECT_SOURCE_DIR}/adapters/common")
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(ckit_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

# ckit_find_module(NAME MODULE...) makes the target PkgConfig::NAME from the first of these
# pkg-config modules that there is, and notes it for the installed packages.
macro(ckit_find_module name)
  foreach(module IN ITEMS ${ARGN})
    if(NOT TARGET PkgConfig::${name})
      pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${module})
      set_property(GLOBAL PROPERTY CKIT_MODULE_${name} ${module})
    endif()
  endforeach()
endmacro()
