# One arm builds two towers, a move at a time.
ckit: 1
agents:
  arm:
    planner:
      pddl:
        domain: blocks.pddl
        goal: on(a, b) and on(b, c) and on(d, e) and on(e, f)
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
    actions:
      stack: {takes: 2s}
      unstack: {takes: 2s}
