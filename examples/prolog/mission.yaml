# A Prolog program written for one robot medic (medic.pl) leads a rescue team. Scouts find the
# injured, nurses treat them and a pair of bearers carries them; the program knows none of this.
ckit: 1
until: 3m

agents:
  rescue:
    members: [scout1, scout2, nurse, bearers]
    planner: {run: [swipl, -g, main, wrapped.pl]}
  bearers:
    members: [bearer1, bearer2]
    team: {carry: 2}
  scout1..scout2: {}
  nurse:
    actions: {bandage: {takes: 10s}, splint: {takes: 20s}}
  bearer1..bearer2:
    actions: {carry: {takes: 30s}}

script:
  - {at: 1s, agent: scout1, tell: "injured(ann, sprain)"}
  - {at: 1s, agent: scout2, tell: "injured(bo, bleeding)"}
  - {at: 20s, agent: scout1, tell: "injured(cy, fracture)"}
