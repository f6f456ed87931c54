# Installs the libraries, their headers, the command, the examples, the manual, pkg-config files and
# a CMake package. Each file is in a component: runtime, development, command or python.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ckit")

# ckit_install(TARGET NAME folder...) installs a library as ckit::NAME, with the headers of these
# source folders.
function(ckit_install target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT ckit
          LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
          ARCHIVE COMPONENT development
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  foreach(folder IN LISTS ARGN)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}/include/ckit" TYPE INCLUDE
            COMPONENT development PATTERN private EXCLUDE)
  endforeach()
endfunction()

# Its paths start from the file's own folder, so that the installation can be moved.
function(ckit_install_pkg_config name)
  foreach(folder IN ITEMS LIBDIR INCLUDEDIR)
    file(RELATIVE_PATH to_${folder} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
         "${CMAKE_INSTALL_FULL_${folder}}")
  endforeach()
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
          COMPONENT development)
endfunction()

# Says what the adapters link: for ckit-adapters.pc, for the CMake package and, as the files that a
# user's build will look for, for the Debian packages. A dependency is a target from
# ckit_find_module(), or the name or path of a library.
macro(ckit_describe_dependencies)
  set(links ${ARGN})
  list(REMOVE_DUPLICATES links)
  list(FILTER links EXCLUDE REGEX "^ckit_|NOTFOUND$")
  foreach(link IN LISTS links)
    if(link MATCHES "^PkgConfig::(.*)")
      set(prefix ${CMAKE_MATCH_1})
      get_property(module GLOBAL PROPERTY CKIT_MODULE_${prefix})
      string(REPLACE ">=" " >= " requirement "${module}")
      string(APPEND adapter_modules ", ${requirement}")
      string(APPEND find_modules "  pkg_check_modules(${prefix} QUIET IMPORTED_TARGET ${module})\n")
      string(REGEX REPLACE ">=.*" "" module "${module}")
      pkg_get_variable(folder ${module} pcfiledir)
      list(APPEND CPACK_CKIT_LINKED_FILES "${folder}/${module}.pc")
    elseif(link MATCHES "^/")
      string(APPEND adapter_libraries "${link} ")
      list(APPEND CPACK_CKIT_LINKED_FILES "${link}")
    else()
      string(APPEND adapter_libraries "-l${link} ")
    endif()
  endforeach()
endmacro()

# The `run` script of an example with something to compile is for the build tree, so it is left out.
function(ckit_install_examples)
  file(GLOB compiled RELATIVE "${PROJECT_SOURCE_DIR}" examples/*/CMakeLists.txt)
  list(TRANSFORM compiled REPLACE "CMakeLists.txt$" run)
  list(JOIN compiled "|" scripts)
  install(DIRECTORY examples DESTINATION "${CMAKE_INSTALL_DATADIR}/ckit" COMPONENT command
          USE_SOURCE_PERMISSIONS
          REGEX "/(examples/run|${scripts}|CMakeLists.txt|packages|__pycache__|[^/]*[.]so)$" EXCLUDE)
endfunction()

ckit_install(ckit_shared ckit arbitrator ckit)
ckit_install(ckit_static static)
get_property(msgpack_module GLOBAL PROPERTY CKIT_MODULE_msgpack)
ckit_install_pkg_config(ckit)

get_target_property(adapter_links ckit_static LINK_LIBRARIES)
get_property(adapters GLOBAL PROPERTY CKIT_ADAPTERS)
foreach(name IN LISTS adapters)
  get_target_property(folder ckit_${name} SOURCE_DIR)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
  ckit_install(ckit_${name} ${name} ${folder})
  string(PREPEND adapter_libraries "-lckit_${name} ")
  get_target_property(links ckit_${name} LINK_LIBRARIES)
  list(APPEND adapter_links ${links})
endforeach()
if(TARGET ckit_library)
  # A plug-in finds the API in the program that loads it. pkg-config would escape a pattern's `*`.
  string(PREPEND adapter_libraries "-Wl,--export-dynamic ")
endif()
ckit_describe_dependencies(${adapter_links})
ckit_install_pkg_config(ckit-adapters)

write_basic_package_version_file(ckit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ckit NAMESPACE ckit:: FILE ckit-targets.cmake DESTINATION "${package_folder}"
        COMPONENT development)
configure_file(cmake/ckit-config.cmake.in ckit-config.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/ckit-config.cmake" "${PROJECT_BINARY_DIR}/ckit-config-version.cmake"
        DESTINATION "${package_folder}" COMPONENT development)

if(TARGET ckit_cli)
  install(TARGETS ckit_cli COMPONENT command)
  install(FILES README.md TYPE DOC COMPONENT command)
  install(DIRECTORY docs TYPE DOC COMPONENT command)
  ckit_install_examples()
endif()
