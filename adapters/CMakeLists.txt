# Everything that plugs in, each after those that it uses. All are written against the public
# headers alone.
foreach(folder IN ITEMS
    common/plumbing common/json world mission common/planning
    bodies/actions bodies/vehicle trace transports
    bridges/session bridges/blocking planners/process bridges/remote
    planners/library planners/clips planners/pddl planners/agentspeak planners/teamwork
    planners/agreements planners/partner flat inspector console cli)
  add_subdirectory(${folder})
endforeach()
