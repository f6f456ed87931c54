# The mission in which the planner of `head` has the exchange beside this file.
ckit: 1
until: 10m
merge: {water: sum}
agents:
  boss:
    members: [head, rival]
    team: {paint: 1..all}
    actions: {fetch: {takes: 1s}}
  club: {}
  rival: {actions: {deliver: {takes: 1s, price: 9}, paint: {takes: forever}, nap: {takes: 2s}}}
  head:
    members: [R1, R2, R3]
    planner: {run: [python3, planner.py], offers: [deliver, paint], think_limit: 1m}
  R1:
    facts: {water: 40}
    actions: {sweep: {takes: 2s, price: 9}, guard: {takes: forever}}
  R2:
    facts: {water: 25}
    actions: {sweep: {takes: 2s, price: 4}, spill: {takes: 1s, fails: true}}
  R3: {planner: {agentspeak: counter.asl}}
script:
  - {at: 100s, agent: boss, do: deliver(box), priority: 2}
  - {at: 199s, agent: boss, do: nap}
  - {at: 200s, agent: boss, do: paint}
  - {at: 210s, agent: boss, cancel: paint}
