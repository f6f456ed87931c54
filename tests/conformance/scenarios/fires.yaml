# guard: it decides by the merged beliefs, whoever holds them.
ckit: 1
until: 16s
merge: {water: sum}
body:
  facts: {water: $water}
  actions:
    douse: {takes: 2s}
    refill: {takes: 1s, tell: {water: 100}}
script:
  - {at: 1s, agent: $last, tell: fire(shed)}
  - {at: 2s, agent: $last, forget: fire(shed)}
  - {at: 4s, agent: $first, tell: {water: 0}}
  - {at: 5s, agent: $first, tell: fire(barn)}
  - {at: 8s, agent: $first, forget: fire(barn)}
  - {at: 11s, agent: $last, tell: fire(shed)}
  - {at: 12s, agent: $last, forget: fire(shed)}
