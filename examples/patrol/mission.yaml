# A Python loop written for one robot (patrol.py) leads a hundred. It asks for intruders ten times a
# second. The kit notices, and watches instead, so the asking costs next to no messages.
ckit: 1
until: 10m

agents:
  site:
    members: [S1..S10]
    planner: {run: [python3, wrapped.py]}
  S1: {members: [R1..R10]}
  S2: {members: [R11..R20]}
  S3: {members: [R21..R30]}
  S4: {members: [R31..R40]}
  S5: {members: [R41..R50]}
  S6: {members: [R51..R60]}
  S7: {members: [R61..R70]}
  S8: {members: [R71..R80]}
  S9: {members: [R81..R90]}
  S10: {members: [R91..R100]}
  R1..R100:
    actions:
      inspect: {takes: 40s}
      lock: {takes: 5s}

script:
  - {at: 60.03s, agent: R17, tell: intruder(gate)}
  - {at: 75.06s, agent: R94, tell: intruder(shed)}
  - {at: 2m, agent: R17, forget: intruder(gate)}
  - {at: 3m, agent: R94, forget: intruder(shed)}
  - {at: 480.09s, agent: R55, tell: intruder(roof)}
  - {at: 9m, agent: R55, forget: intruder(roof)}
