# The inspector: the web page, and its server.
ckit_find_module(microhttpd libmicrohttpd>=0.9.73)

file(GLOB styles CONFIGURE_DEPENDS page/*.css)
file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
list(FILTER styles EXCLUDE REGEX "/theme[.]css$")
list(FILTER scripts EXCLUDE REGEX "/main[.]js$")
set(folder "${CMAKE_CURRENT_SOURCE_DIR}/page")
set(page "${folder}/index.html" "${folder}/theme.css" ${styles} ${scripts} "${folder}/main.js")
add_custom_command(
  OUTPUT page_bytes.c
  COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${page}" -DOUTPUT=page_bytes.c
          -P "${CMAKE_CURRENT_SOURCE_DIR}/JoinPage.cmake"
  DEPENDS JoinPage.cmake ${page}
  VERBATIM)

ckit_adapter(inspector
  SOURCES access.c feed.c page.c server.c system.c "${CMAKE_CURRENT_BINARY_DIR}/page_bytes.c"
  PUBLIC ckit_mission ckit_trace
  PRIVATE PkgConfig::microhttpd PkgConfig::jansson pthread
  INNER ckit_plumbing)
if(TARGET ckit_inspector)
  target_include_directories(ckit_inspector_objects PRIVATE ${UTHASH_INCLUDE_DIR})
endif()
