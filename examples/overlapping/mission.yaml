# Two coalitions share four vehicles. `guard` groups them by kind, for patrols. `escort` pairs each
# rover with a drone, for errands. Neither knows of the other, and `base` is above both.
#
#                     base
#              /               \
#          guard               escort
#         /     \             /      \
#     ground     air       pair1     pair2
#     rover1    drone1     rover1    rover2
#     rover2    drone2     drone1    drone2
#
# After a minute, base sends an escort to the far corner. The nearer pair goes, and so each of the
# guard's teams loses a member. The guard settles what it can by itself: its rovers patrol only
# together, so its remaining drone takes the yard. That leaves the fence, which goes back up to
# base, and base has it patrolled through `escort`, by the rover that the guard could not use.
# When the errand is over, both patrols go back to the teams that had them.
ckit: 1
until: 3m

world:
  map: ../coalition/depot.graph
  areas:
    yard: [8, 9, 10, 11, 12, 13, 14, 15]
    fence: [0, 1, 2, 3, 4, 5, 6, 7]

agents:
  base:
    members: [guard, escort]
    goals:
      - {do: patrol(fence), priority: 1, prefer: guard}

  guard:
    members: [ground, air]
    goals:
      - {do: patrol(yard), priority: 2, prefer: ground}
  ground:
    members: [rover1, rover2]
    team: {patrol: 2}
  air:
    members: [drone1, drone2]
    team: {patrol: 1..all}

  escort:
    members: [pair1, pair2]
  pair1:
    members: [rover1, drone1]
    team: {goto: 2}
  pair2:
    members: [rover2, drone2]
    team: {goto: 2}

  rover1:
    vehicle: {at: 8, speed: 2}
  rover2:
    vehicle: {at: 12, speed: 2}
  drone1:
    vehicle: {at: 0, speed: 3, flies: true}
  drone2:
    vehicle: {at: 4, speed: 3, flies: true}

script:
  - {at: 1m, agent: base, do: goto(4), priority: 3, actuator: escort}
