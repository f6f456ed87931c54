# Everything that plugs in, each after those that it uses. All are written against the public
# headers alone.
foreach(folder IN ITEMS
    world mission bodies/actions bodies/vehicle trace transports
    planners/session planners/process planners/blocking planners/library planners/clips
    planners/pddl planners/agentspeak planners/remote planners/teamwork planners/agreements
    planners/partner flat inspector console cli)
  add_subdirectory(${folder})
endforeach()
