# Describes the Debian packages, one for each component of cmake/Install.cmake. scripts/package
# makes them.
get_target_property(soversion ckit_shared SOVERSION)
set(runtime libckit${soversion})
set(this_version "(= ${PROJECT_VERSION})")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The C-Kit project" CACHE STRING "The Maintainer of the Debian packages")
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_SOURCE_DIR}/cmake/debian/Depends.cmake")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/debian/Compress.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME ${runtime})
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "This package has C-Kit's shared library.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libckit-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${runtime} ${this_version}, libc6-dev, pkgconf")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SUGGESTS "ckit, python3-ckit")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
    "This package has C-Kit's headers, its static library and adapters, and\nfiles for pkg-config and CMake.")

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME ckit)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMMAND_PACKAGE_RECOMMENDS "python3-ckit ${this_version}")
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS "libckit-dev, swi-prolog-nox")
set(CPACK_DEBIAN_COMMAND_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/cmake/debian/prerm")
set(CPACK_DEBIAN_COMMAND_DESCRIPTION
    "This package has C-Kit's command, which runs missions in a simulator, in\nreal time or across hosts, with its manual and examples.")

set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-ckit)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "python3 (>= 3.11)")
set(CPACK_DEBIAN_PYTHON_PACKAGE_SUGGESTS ckit)
set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_EXTRA "${PROJECT_SOURCE_DIR}/cmake/debian/prerm")
set(CPACK_DEBIAN_PYTHON_DESCRIPTION
    "This package has C-Kit's module for planners and drivers in Python.")

# Only the package puts the module on the path of Debian's Python.
if(TARGET ckit_process)
  file(WRITE "${PROJECT_BINARY_DIR}/ckit.pth" "../../../${CMAKE_INSTALL_DATADIR}/ckit/python\n")
  install(FILES "${PROJECT_BINARY_DIR}/ckit.pth" DESTINATION lib/python3/dist-packages
          COMPONENT python EXCLUDE_FROM_ALL)
endif()

include(CPack)
