# courier: the robot that fetches also drops, though rivals wait to take it the moment it is free,
# others fall idle meanwhile, and an alarm displaces whatever it finds.
ckit: 1
until: 90s
body:
  actions:
    fetch: {takes: 2s}
    drop: {takes: 2s}
    sweep: {takes: 1300ms}
    alarm: {takes: 700ms}
script:
  - {at: 1s, agent: boss, do: deliver(a), priority: 2, retry: 1s}
  - {at: 1s, agent: boss, do: deliver(b), priority: 2, retry: 1s}
  - {at: 1s, agent: boss, do: deliver(c), priority: 2, retry: 1s}
  - {at: 1s, agent: boss, do: deliver(d), priority: 2, retry: 1s}
  - {at: 500ms, agent: head, do: sweep(1), priority: 2}
  - {at: 2s, agent: $first, do: sweep(2), priority: 2}
  - {at: 2s, agent: $last, do: sweep(3), priority: 2}
  - {at: 2500ms, agent: head, do: sweep(4), priority: 2}
  - {at: 6s, agent: $first, do: sweep(5), priority: 1}
  - {at: 6s, agent: $last, do: sweep(6), priority: 2}
  - {at: 7s, agent: boss, do: sweep(7), priority: 2}
  - {at: 10s, agent: $first, do: alarm(1), priority: 9}
  - {at: 10s, agent: $last, do: alarm(2), priority: 9}
  - {at: 12s, agent: $first, do: sweep(8), priority: 2}
  - {at: 14s, agent: $last, do: sweep(9), priority: 2}
  - {at: 15s, agent: $first, do: alarm(3), priority: 9}
