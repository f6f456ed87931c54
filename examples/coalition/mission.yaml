# Two rovers guard a depot's yard and two drones guard its fence. An intruder appears in the yard,
# and runs as fast as a rover. The rovers close in on it from opposite sides, and meanwhile one
# drone takes over the yard. Afterwards everybody goes back to their first task.
#
#     6 ------- 5 ------- 4       The depot is 60 m by 40 m.
#     |   14 - 13 - 12    |
#     7 - 15        11    3
#     |    8 -  9 - 10    |
#     0 ------- 1 ------- 2
ckit: 1
until: 3m

world:
  map: depot.graph
  areas:
    yard: [8, 9, 10, 11, 12, 13, 14, 15]
    fence: [0, 1, 2, 3, 4, 5, 6, 7]
  targets:
    - {name: intruder, at: 10, appears: 40s, speed: 2}

agents:
  # The coalition plans as if it had two actuators, `ground` and `air`. It never names a vehicle.
  coalition:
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

  ground:
    members: [rover1, rover2]
    team: {patrol: 2, pursue: 2}  # rovers work as a pair
  air:
    members: [drone1, drone2]
    team: {patrol: 1..all}        # one drone is enough, and any that is free joins in

  rover1:
    vehicle: {at: 8, speed: 2, sight: 15}
  rover2:
    vehicle: {at: 12, speed: 2, sight: 15}
  drone1:
    vehicle: {at: 0, speed: 3, sight: 8, flies: true}
  drone2:
    vehicle: {at: 4, speed: 3, sight: 8, flies: true}
