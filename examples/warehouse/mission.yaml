# A warehouse of three zones, with eight robots each. North has a rush of orders, so the dispatcher
# lends it a robot. Robots see to their own batteries. `on-hosts` runs it as four processes.
ckit: 1
hosts:
  office: tcp://127.0.0.1:7421
  north: tcp://127.0.0.1:7422
  middle: tcp://127.0.0.1:7423
  south: tcp://127.0.0.1:7424
merge: {battery: own, home: own, shipped: sum}

agents:
  warehouse:
    host: office
    members: [north, middle, south]
    facts: {orders(north): 48, orders(middle): 16, orders(south): 4}
    planner: {run: [python3, dispatcher.py]}
    teamwork: &leader {commitment: team} # which gives it the task `lend`

  north:
    host: north
    members: [N1..N8]
    planner: &zone {run: [python3, zone.py], offers: [ship]}
    teamwork: *leader
  middle: {host: middle, members: [M1..M8], planner: *zone, teamwork: *leader}
  south: {host: south, members: [S1..S8], planner: *zone, teamwork: *leader}

  N1..N8: &robot
    facts: {battery(?self): 100, home(?self): north}
    actions:
      fetch: {takes: 400ms, add: {battery(?self): -15}}
      drop: {takes: 200ms, add: {battery(?self): -10}}
      recharge: {takes: 1s, tell: {battery(?self): 100}}
    goals:
      - {when: battery(?self) < 30, do: recharge, priority: 9}
    teamwork: # so that it can be lent
  M1..M8: {<<: *robot, facts: {battery(?self): 100, home(?self): middle}}
  S1..S8: {<<: *robot, facts: {battery(?self): 100, home(?self): south}}
