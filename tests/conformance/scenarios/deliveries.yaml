# courier: one delivery succeeds, one fails, one is cancelled and one is displaced by another.
ckit: 1
until: 40s
body:
  actions:
    fetch(vase): {takes: 2s, fails: true}
    fetch: {takes: 2s}
    drop: {takes: 2s}
script:
  - {at: 1s, agent: boss, do: deliver(box), priority: 2}
  - {at: 7s, agent: boss, do: deliver(vase)}
  - {at: 12s, agent: boss, do: deliver(mail)}
  - {at: 13s, agent: boss, cancel: deliver(mail)}
  - {at: 16s, agent: boss, do: deliver(sand), priority: 1}
  - {at: 17s, agent: boss, do: deliver(blood), priority: 5}
