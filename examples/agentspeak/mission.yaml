# The mission of ../coalition, led by an AgentSpeak program in place of goals.
ckit: 1
until: 3m

world:
  map: ../coalition/depot.graph
  areas:
    yard: [8, 9, 10, 11, 12, 13, 14, 15]
    fence: [0, 1, 2, 3, 4, 5, 6, 7]
  targets:
    - {name: intruder, at: 10, appears: 40s, speed: 2}

agents:
  coalition:
    members: [ground, air]
    planner: {agentspeak: leader.asl}

  ground:
    members: [rover1, rover2]
    team: {patrol: 2, pursue: 2}
  air:
    members: [drone1, drone2]
    team: {patrol: 1..all}

  rover1:
    vehicle: {at: 8, speed: 2, sight: 15}
  rover2:
    vehicle: {at: 12, speed: 2, sight: 15}
  drone1:
    vehicle: {at: 0, speed: 3, sight: 8, flies: true}
  drone2:
    vehicle: {at: 4, speed: 3, sight: 8, flies: true}
