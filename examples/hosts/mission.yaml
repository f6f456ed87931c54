# The coalition of ../coalition, ten times as fast, on five hosts. Each process moves only its own
# vehicle. The intruder roams by a seeded route, the same in each, and its capture spreads as a fact.
# For five machines, change only the addresses.
ckit: 1
until: 15s
lease: 1s

key: team.pem
hosts:
  base: tls://127.0.0.1:7401
  rover1: tls://127.0.0.1:7402
  rover2: tls://127.0.0.1:7403
  drone1: tls://127.0.0.1:7404
  drone2: tls://127.0.0.1:7405

world:
  map: ../coalition/depot.graph
  areas:
    yard: [8, 9, 10, 11, 12, 13, 14, 15]
    fence: [0, 1, 2, 3, 4, 5, 6, 7]
  targets:
    - {name: intruder, at: 10, appears: 4s, speed: 10}

agents:
  coalition:
    host: base
    members: [ground, air]
    goals:
      - when: target(?who)
        do: pursue(?who)
        priority: 3
      - do: patrol(yard)
        priority: 2
        prefer: ground
      - do: patrol(fence)
        priority: 1
        prefer: air

  # Each platoon's arbitrator rides on one of its vehicles.
  ground:
    host: rover1
    members: [rover1, rover2]
    team: {patrol: 2, pursue: 2}
  air:
    host: drone1
    members: [drone1, drone2]
    team: {patrol: 1..all}

  rover1:
    vehicle: {at: 8, speed: 20, sight: 15}
  rover2:
    host: rover2
    vehicle: {at: 12, speed: 20, sight: 15}
  drone1:
    vehicle: {at: 0, speed: 30, sight: 8, flies: true}
  drone2:
    host: drone2
    vehicle: {at: 4, speed: 30, sight: 8, flies: true}
