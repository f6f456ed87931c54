# You build the pile with the robot:  ckit console examples/stacking/person.yaml --as person
# docs/partner.md has a session.
ckit: 1
agents:
  table:
    planner:
      agentspeak: table.asl
      offers: [take, leave, put, take_off, give, support, let_go]
  robot:
    members: [table]
    partner: {person: person, strategies: stacking.strategies, domain: stacking.pddl}
  person:
    members: [table]
