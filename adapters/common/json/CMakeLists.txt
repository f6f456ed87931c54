# Terms as JSON, for the protocol, the console and the trace.
ckit_find_module(jansson jansson)
if(TARGET PkgConfig::jansson)
  ckit_inner_library(json term.c)
  target_link_libraries(ckit_json PRIVATE ckit_static PkgConfig::jansson)
endif()
