# The ground and air coalition, with one wrapped planner (dispatcher.py) at C1, P1 and P2. Each copy
# believes that it works a machine with two actuators, and itself chooses the nearer. No group has a
# `team`, and no goal has a `prefer`.
#
# An intruder appears in the yard. C1 sends P1, which is nearer and needs both its vehicles, and
# gives the yard to P2, which splits its aircraft. Afterwards everybody goes back.
ckit: 1
until: 2m

world:
  map: ../coalition/depot.graph
  areas:
    yard: [8, 9, 10, 11, 12, 13, 14, 15]
    fence: [0, 1, 2, 3, 4, 5, 6, 7]
  targets:
    - {name: intruder, at: 10, appears: 40s, speed: 0}

agents:
  C1:
    members: [P1, P2]
    facts: {home(patrol(yard)): P1, home(patrol(fence)): P2}
    goals:
      - {when: target(?who), do: pursue(?who), priority: 3}
      - {do: patrol(yard), priority: 2}
      - {do: patrol(fence), priority: 1}
    roles:
      dispatcher: {planner: &dispatcher {run: [python3, wrapped.py]}, slots: 3}
  P1:
    members: [G1, G2]
    facts: {crew(P1): 2}
    roles:
      dispatcher: {planner: *dispatcher}
  P2:
    members: [A1, A2]
    facts: {room(P2): 2}
    roles:
      dispatcher: {planner: *dispatcher, slots: 2}

  G1:
    vehicle: {at: 8, speed: 2, sight: 15}
  G2:
    vehicle: {at: 12, speed: 2, sight: 15}
  A1:
    vehicle: {at: 0, speed: 3, sight: 8, flies: true}
  A2:
    vehicle: {at: 4, speed: 3, sight: 8, flies: true}
