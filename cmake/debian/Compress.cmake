# CPack runs this on the files that it is about to pack. Debian's man pages are compressed.
file(GLOB_RECURSE pages "${CPACK_TEMPORARY_DIRECTORY}/command/*/ckit.1")
foreach(page IN LISTS pages)
  execute_process(COMMAND gzip --best --no-name "${page}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()
