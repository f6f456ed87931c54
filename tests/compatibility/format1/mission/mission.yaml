# A mission of format 1. With hosts.yaml it uses every key, and trace.jsonl is what it means.
# Each group is a scene of its own.
ckit: 1
until: 2m
patience: 2s
lease: 2s
gone_after: 6s
merge:
  {news: latest, colour: vote, water: sum, cold: min, heat: max, load: mean, awake: count,
   alarm: any, ready: all, fuel: own}
network:
  latency: 1ms
  spread: 1ms
  loss: 0
  repeat: 1%
  jitter: 0
  bandwidth: 10000000
  only_links: false
  links:
    - [post, near]
    - {between: [post, far], latency: 2ms, loss: 0, repeat: 0, jitter: 1ms, bandwidth: 1000000}
world:
  map: yard.map
  areas: {lane: [0, 1]}
  targets: [{name: fox, at: 4, appears: 100s, speed: 0}]

agents:
  # Facts
  farm: {host: farm, members: [F1..F2, F3]}
  F1..F2:
    facts:
      - awake
      - {colour: red, water: 40, cold: 3, heat: 20, load: 1, alarm: false, ready: true}
      - fuel(?self): 50
  F3:
    facts: {colour: blue, water: 2.5, cold: -1, heat: 30, load: 4, alarm: true, ready: false}
    roles:
      scribe:
        facts: {route: [gate, shed], place: "point(3, 4)", note: no}

  # Work
  site: {host: site, members: [crew], actions: {fetch: {takes: 1s}}}
  crew:
    members: [R1, R2, R3]
    team: {lift: 2, wave: all, sweep: 1..all, carry: 2..3}
    goals:
      - {when: fire(?place), do: douse(?place), until: not fire(?place), priority: 3}
  R1: &robot
    facts: {charge: 10}
    actions: &skills
      lift: {takes: 2s, add: {charge: -4}}
      wave: {takes: 1s}
      sweep: {takes: forever, stops_in: 1s, stop_limit: 2s}
      carry: {takes: 1s}
      haul: {takes: 1s}
      douse(?place): {takes: 10s, price: 5}
      mend(?thing): {takes: 1s, tell: mended(?thing), forget: broken(?thing)}
      slip: {takes: 2s, fails: true}
      honk: {run: ["true"]}
  R2: {<<: *robot, slots: 1}
  R3:
    actions: {<<: *skills, douse(?place): {takes: 10s, price: 1}}
    roles:
      arms: {slots: 2, actions: {juggle: {takes: 2s}}, goals: [{do: juggle(1)}, {do: juggle(2)}]}
  stray: {host: site, facts: {water: 7}}

  # Faults
  post: {members: [near, far]}
  near: {facts: {water: 1}, actions: {guard: {takes: forever, price: 1, stop_limit: 1s}}}
  far:
    facts: {water: 2}
    actions: {guard: {takes: forever, price: 2, stop_limit: 1s}, roam: {takes: 8s}}

  # Vehicles
  dogs: {host: dogs, members: [dog, hawk], goals: [{when: target(?who), do: pursue(?who)}]}
  dog: {vehicle: {at: 0, speed: 1, sight: 9}}
  hawk: {vehicle: {at: 0, speed: 0.5, sight: 0, flies: true}}

  # Planners
  shell:
    planner:
      run: [sh, -c, "cat calls.jsonl; cat >/dev/null"]
      offers: [nothing]
      think_limit: 1m
      exit_limit: 1s
    actions: {blink: {takes: 1s}}
  thinker:
    planner:
      agentspeak: thinker.asl
      text: "room(hall)."
      path: [.]
      offers: [tidy(?what)]
      slots: 2
      commitment: single-minded
      reconsider: 1ms
      max_depth: 100
      max_intentions: 100
      max_effort: 100000
    actions: {dust: {takes: 1s}}
    goals: [{do: tidy(shelf)}]
  expert:
    planner:
      clips: expert.clp
      facts: {dry(?bed): (dry ?bed)}
      tasks:
        tend(?bed): {fact: (tend ?bed), together: true, price: 1, stop_limit: 1s}
      messages: {hail(?word): (hail ?from ?word)}
      actions:
        (water ?bed): {do: water(?bed), priority: 1, actuator: expert, timeout: 9s, once: true}
        (wish): {desire: rain, wait: false}
        (unwish): {cancel: rain}
        (who): {actuators: water(0)}
        (look): {sense: true}
        (is-dry ?bed): {ask: dry(?bed)}
        (note ?bed): {tell: tended(?bed)}
        (unnote ?bed): {forget: tended(?bed)}
        (nap): {sleep: 1s}
        (greet): {send: hail(hello), to: expert}
        (so-far): {progress: half}
        (give-up): {finish: failed}
        (enlist): {join: club}
        (resign): {leave: club}
      step_limit: 10000
      think_limit: 1m
    facts: [dry(2)]
    actions: {water: {takes: 1s}}
    goals: [{do: tend(2)}]
  club: {}
  lamplighter:
    planner:
      pddl:
        domain: lamps.pddl
        problem: dusk.pddl
        goal: lit(porch)
        tasks: {brighten(?l): {goal: lit(?l), together: true}}
        sensed: [lit]
        private: [chosen]
        derived: {fuelled(?l): oil(?l) > 0}
        internal: [choose]
        settle: 1s
        max_replans: 3
        optimal: true
        time_limit: 20s
        memory_limit: 64
    facts: {oil(porch): 1, oil(hall): 1}
    actions: {light(?l): {takes: 1s, tell: lit(?l)}}

  # Social plans, agreements and a partner
  gang:
    host: gang
    members: [G1]
    teamwork:
      plans: move.plans
      commitment: weak
      depth: 2
      borrows_from: [reserve]
      fit: {role: 10, help: 30, busy: 60}
      patience: 30s
    goals: [{do: move(crate)}]
  reserve: {host: gang, members: [G2], teamwork: {commitment: team}}
  G1: {teamwork: , actions: {raise: {takes: 1s}}}
  G2: {teamwork: , actions: {push: {takes: 2s}}}
  house: {host: house, members: [A1, A2, helper, person], facts: {oil(hall): 1}}
  A1:
    agreements: {with: A2, via: house, recipes: chores.recipes, manual: false}
    goals: [{do: share(tidy)}]
  A2:
    agreements: {with: A1, follows: true}
    actions: {push: {takes: 1s}}
  helper:
    partner:
      person: person
      strategies: lamps.strategies
      domain: switches.pddl
      via: house
      patience: 3s
      time_limit: 250ms
    actions: {light(?l): {takes: 1s, tell: lit(?l)}}
    goals: [{do: assist(light)}]
  person: {}

script:
  - {at: 1s, agent: F1, tell: {news: first}}
  - {at: 2s, agent: F2, tell: {news: second}}
  - {at: 3s, agent: farm, ask: "news = ?n and colour = ?c and water = ?w and awake = ?a"}
  - {at: 3s, agent: farm, ask: "cold = ?c and heat = ?h and load = ?l", fresh: true, timeout: 1s}
  - {at: 3s, agent: farm, ask: "alarm and not ready", max_age: 1s}
  - {at: 3s, agent: F1, ask: "fuel(?r) > 10", via: farm, sources: true}
  - {at: 3s, agent: F3, ask: "route = ?r and place = ?p and note = ?n"}

  - {at: 5s, agent: crew, do: lift}
  - {at: 8s, agent: R1..R2, ask: charge}
  - {at: 9s, agent: crew, do: wave}
  - {at: 11s, agent: crew, do: carry}
  - {at: 13s, agent: crew, do: sweep, priority: 1}
  - {at: 15s, agent: R1, tell: [fire(shed), broken(gate)]}
  - {at: 20s, agent: R1, forget: fire(_)}
  - {at: 22s, agent: crew, cancel: sweep}
  - {at: 24s, agent: crew, do: mend(gate), actuator: R1}
  - {at: 26s, agent: crew, ask: "mended(?x) and not broken(_)"}
  - {at: 27s, agent: crew, do: slip, prefer: R2, retry: 1s, timeout: 4s}
  - {at: 33s, agent: crew, do: honk, once: true}
  - {at: 34s, agent: crew, do: haul, form: 2}
  - {at: 36s, agent: R1, do: fetch, escalate: true}
  - {at: 38s, agent: stray, join: site}
  - {at: 39s, agent: site, ask: water}
  - {at: 40s, agent: stray, leave: site}
  - {at: 41s, agent: site, ask: water}
  - {at: 41s, agent: site, join: crew}

  - {at: 42s, agent: post, do: roam, offline: true}
  - {at: 44s, cut: [post, far], one_way: true}
  - {at: 48s, heal: [post, far], one_way: true}
  - {at: 52s, agent: post, do: guard}
  - {at: 54s, crash: near}
  - {at: 64s, agent: post, ask: water}
  - {at: 68s, restart: near}
  - {at: 72s, pause: far}
  - {at: 80s, resume: far}
  - {at: 85s, agent: post, cancel: guard}

  - {at: 90s, agent: dogs, do: goto(2), actuator: hawk}
  - {at: 90s, agent: dogs, do: patrol(lane), actuator: dog, timeout: 4s}
  - {at: 110s, agent: lamplighter, do: brighten(hall)}
  - {at: 116s, agent: R1, do: sweep}
  - {at: 117s, agent: R1, do: wave}
  - {at: 118s, agent: R1, do: haul, priority: 2}
