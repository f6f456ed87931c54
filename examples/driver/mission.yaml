# A rover's driver (driver.py) streams its position and speed. At the 20 m mark the base calls it
# back, and the new task starts only when the rover has braked, two seconds later.
ckit: 1
until: 40s

agents:
  base:
    members: [rover]
    goals:
      - when: position(rover) > 20
        do: drive(0)
        priority: 5
  rover:
    planner: {run: [python3, driver.py], offers: ["drive(?metres)"]}

script:
  - {at: 1s, agent: base, do: drive(100)}
  - {at: 6s, agent: base, ask: speed(rover)}
  - {at: 13s, agent: base, ask: speed(rover)}
  - {at: 20s, agent: base, cancel: drive(100)}
  - {at: 39s, agent: base, ask: position(rover)}
