# mirror: terms that look alike stay distinct, into the planner and out again.
ckit: 1
until: 5s
body:
  facts: {ready: true}
script:
  - at: 1s
    agent: $last
    tell:
      heard(p): true
      heard(p(a)): true
      heard(p(a, b)): true
      heard(p([a, b])): true
      heard(p("a, b")): true
      heard(p(1)): true
      heard(p("1")): true
      heard(größe): true
  - {at: 2s, agent: boss, ask: said(?x)}
  - {at: 3s, agent: $last, forget: heard(p(1))}
  - {at: 4s, agent: boss, ask: said(?x)}
