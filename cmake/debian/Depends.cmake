# CPack runs this. libckit-dev depends on the packages that own what its libraries were linked with.
foreach(file IN LISTS CPACK_CKIT_LINKED_FILES)
  get_filename_component(file "${file}" REALPATH)
  execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE owner)
  if(NOT owner MATCHES "^([^:]+):")
    message(FATAL_ERROR "libckit-dev needs ${file}, which is in no Debian package")
  endif()
  string(APPEND CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS ", ${CMAKE_MATCH_1}")
endforeach()
