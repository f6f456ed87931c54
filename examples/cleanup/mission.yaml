# An ecological clean-up: a coordinator, two sub-teams of robots under UAVs, and a helicopter pilot.
# The plans are in cleanup.plans. Robots go round the lake, and R3's valve is stuck.
#
#     . . . . f . . o . . . s      north: farm, orchard, school
#     . . . . . . . . . . . .
#     . . . ~ ~ ~ ~ ~ ~ . . .
#     B . . ~ ~ ~ ~ ~ ~ . . p      B: the base
#     . . . ~ ~ ~ ~ ~ ~ . . .
#     . . . . . . . . . . . .
#     . . . . . . w . . . . d      south: pasture, well, depot
ckit: 1
until: 20m

world:
  map: region.map

agents:
  coordinator:
    members: [UAV1, UAV2, pilot, rescuers]
    teamwork: {plans: cleanup.plans, commitment: strong, depth: 2}
    goals:
      - {do: Cleanup, retry: 5s}
    roles:
      chemistry:                  # not teamwork: this is how the simulated ground responds
        goals:
          - {when: "applied(L1, ?area)", do: "react(X1, ?area)"}
          - {when: "applied(L2, ?area)", do: "react(X1, ?area)"}
          - {when: "applied(S1, ?area) and weather != rain", do: "react(X2, ?area)"}
          - {when: "applied(S1, ?area) and applied(K1, ?area)", do: "react(X2, ?area)"}

  UAV1:
    members: [R1, R2, ground]
    teamwork: &sub-team
      plans: cleanup.plans
      commitment: weak
      depth: 2
      borrows_from: [UAV1, UAV2, coordinator]
    facts: ["watches(?self, north)"]
    actions: &camera {measure: {takes: 5s}}
  UAV2:
    members: [R3..R5, ground]
    teamwork: *sub-team
    facts: ["watches(?self, south)"]
    actions: *camera

  R1..R2: &robot
    teamwork:
    facts: ["robot(?self)"]
    vehicle: {at: 30, speed: 0.5}
    actions: {get: {takes: 3s}, pour: {takes: 5s}}
  R3:
    <<: *robot
    actions: {get: {takes: 3s}, pour: {takes: 5s, fails: true}}
  R4..R5: *robot

  # These actions have no price, so a person or a program that offers one with a price gets it.
  pilot:
    teamwork:
    facts: {load(pilot): 2}
    roles:
      simulated:
        actions:
          upload: {takes: 10s}
          take_off: {takes: 5s}
          spray: {takes: 30s}
          land: {takes: 5s}

  rescuers:
    actions: {evacuate: {takes: 40s}, rescue: {takes: 2m}}

  ground:
    facts:
      weather: dry
      temperature: 18
      pressure: 1020
      base: 30
      place(farm): 4
      place(orchard): 7
      place(school): 11
      place(pasture): 35
      place(well): 60
      place(depot): 65
      sector(farm): north
      sector(orchard): north
      sector(school): north
      sector(pasture): south
      sector(well): south
      sector(depot): south
    actions:
      react(X1, ?area):
        tell: {"level(X1, ?area)": 0, "applied(L1, ?area)": false, "applied(L2, ?area)": false}
      react(X2, ?area):
        tell: {"level(X2, ?area)": 0, "applied(S1, ?area)": false, "applied(K1, ?area)": false}

script:
  # Dry: the pilot sprays three areas, two at a time. The well is only risky.
  - at: 30s
    agent: ground
    tell:
      level(X1, farm): 80
      level(X1, orchard): 70
      level(X1, school): 90
      level(X2, well): 40
  # Rain: R3 cannot spread the solid, and R5 steps in.
  - at: 4m
    agent: ground
    tell: {weather: rain, "level(X2, well)": 75}
  - {at: 5m, agent: UAV2, ask: "collective_commitment(UAV2, ?goal) = ?kind"}
  # Two areas, and UAV1 has one pair: it borrows.
  - at: 8m
    agent: ground
    tell: {"level(X2, farm)": 80, "level(X2, school)": 80}
  # Both poisons, and heat: the depot is evacuated, and then cleaned of each in turn.
  - at: 13m
    agent: ground
    tell: {temperature: 34, "level(X1, depot)": 70, "level(X2, depot)": 70}
  - {at: 15m, agent: ground, tell: {weather: normal}}
  - {at: 19m, agent: coordinator, ask: "safe(?sector)"}
