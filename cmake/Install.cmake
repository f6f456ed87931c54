# Installs the libraries, their headers, the command, pkg-config files and a CMake package.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ckit")

# ckit_install(TARGET NAME folder...) installs a library as ckit::NAME, with the headers of these
# source folders.
function(ckit_install target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT ckit INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  foreach(folder IN LISTS ARGN)
    install(DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}/include/ckit" TYPE INCLUDE)
  endforeach()
endfunction()

# Its paths start from the file's own folder, so that the installation can be moved.
function(ckit_install_pkg_config name)
  foreach(folder IN ITEMS LIBDIR INCLUDEDIR)
    file(RELATIVE_PATH to_${folder} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
         "${CMAKE_INSTALL_FULL_${folder}}")
  endforeach()
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

ckit_install(ckit_shared ckit arbitrator ckit)
ckit_install(ckit_static static)
ckit_install_pkg_config(ckit)

# The command is built only where every adapter is.
if(TARGET ckit_cli)
  install(TARGETS ckit_cli)
  ckit_install(ckit_mission mission adapters/mission)
  ckit_install(ckit_actions actions adapters/bodies/actions)
  ckit_install(ckit_world world adapters/world)
  ckit_install(ckit_vehicle vehicle adapters/bodies/vehicle)
  ckit_install(ckit_trace trace adapters/trace)
  ckit_install_pkg_config(ckit-adapters)
endif()

# Before 1.0, a minor release may change the API.
write_basic_package_version_file(ckit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ckit NAMESPACE ckit:: FILE ckit-targets.cmake DESTINATION "${package_folder}")
install(FILES cmake/ckit-config.cmake "${PROJECT_BINARY_DIR}/ckit-config-version.cmake"
        DESTINATION "${package_folder}")
