# The two hosts whose messages are beside this file. No step waits for the clock.
ckit: 1
lease: 2m
patience: 2m
gone_after: 10m
hosts: {base: "unix://base.socket", far: "unix://far.socket"}
merge: {water: sum, load: mean, colour: vote, fuel: own, awake: count, cold: min}
agents:
  site:
    host: base
    members: [crew, scout, crane]
    team: {lift: 2, paint: 1..all}
    planner: {run: [python3, planner.py], offers: [rescue]}
    actions: {fetch: {}}
  crew: {host: far, members: [R1, R2]}
  R1..R2:
    facts:
      {water: 40, load: 0.5, colour: red, fuel(?self): 80, awake: true, cold: -3, at: "gate(1)"}
    actions:
      lift: {}
      sweep: {price: 4}
      guard: {takes: forever}
      paint: {takes: forever}
  scout:
    host: far
    planner: {run: [python3, planner.py], offers: [sweep, lift, paint, roam]}
  crane: {host: far, actions: {hoist: {}}}
