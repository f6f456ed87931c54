# A person and a robot pile four cubes in order, with a cone on top. The person reaches cubes 1 and
# 3, and the robot 2 and 4. Only the person is scripted; in person.yaml you take their place.
ckit: 1
agents:
  table:
    planner:
      agentspeak: table.asl
      offers: [take, leave, put, take_off, give, support, let_go]
  robot:
    members: [table]
    partner: {person: person, strategies: stacking.strategies, domain: stacking.pddl}
    goals:
      - do: assist(ascending)
  person:
    members: [table]
script:
  - {at: 1s, agent: person, do: "take(person, cube1)"}
  - {at: 3s, agent: person, do: "put(person, cube1, pile)"}
  - {at: 5s, agent: person, do: "take(person, cube3)"}
  - {at: 7s, agent: person, do: "put(person, cube3, cube1)"}    # a mistake
  - {at: 15s, agent: person, do: "put(person, cube3, cube2)"}
  - {at: 30s, agent: person, do: "put(person, cube4, cube3)"}   # once the robot has handed it over
  - {at: 32s, agent: person, do: "take(person, cone1)"}
  - {at: 34s, agent: person, do: "put(person, cone1, cube4)"}
  - {at: 36s, agent: robot, ask: "on(_, _)"}
