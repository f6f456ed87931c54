target_compile_definitions(fuzz_mission PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_mission PRIVATE ckit_actions ckit_agentspeak ckit_agreements ckit_partner
                      ckit_pddl ckit_process ckit_remote ckit_teamwork ckit_transports ckit_vehicle)
