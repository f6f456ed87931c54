target_link_libraries(fuzz_protocol PRIVATE ckit_process PkgConfig::jansson)
