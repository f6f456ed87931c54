# The planner of one-arm.yaml, unchanged, leads two arms and a camera. The towers do not depend on
# each other, so they rise side by side.
ckit: 1
agents:
  cell:
    members: [left, right, camera]
    planner:
      pddl:
        domain: blocks.pddl
        goal: on(a, b) and on(b, c) and on(d, e) and on(e, f)
  left: &arm
    actions:
      stack: {takes: 2s}
      unstack: {takes: 2s}
  right: *arm
  camera:
    facts:
      on(c, a): true
      on(f, d): true
      on-table(a): true
      on-table(b): true
      on-table(d): true
      on-table(e): true
      clear(b): true
      clear(c): true
      clear(e): true
      clear(f): true
script:
  # Somebody knocks b off c, while a is on its way to b.
  - at: 5s
    agent: camera
    tell:
      on(b, c): false
      on-table(b): true
      clear(c): true
