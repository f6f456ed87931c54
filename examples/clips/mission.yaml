# A CLIPS rule base written for one robot (gardener.clp) leads a crew, with no edit.
# No robot carries the 15 litres that a bed needs, but the planner sees one tank and one watering can.
ckit: 1
until: 2m
merge: {tank: sum}

agents:
  crew:
    members: [R1, R2, probes]
    team: {water: 2, refill: all}
    planner:
      clips: gardener.clp
      facts:
        moisture(?bed) = ?level: (bed (number ?bed) (moisture ?level))
        tank = ?litres: (tank (litres ?litres))
      actions:
        (sense): {sense: true}
        (act water ?bed): water(?bed)
        (act refill ?bed): refill(?bed)
        (sleep ?seconds): {sleep: "?seconds"}
  R1..R2:
    facts: {tank: 10}
    actions:
      water(?bed):
        takes: 20s
        tell:
          tank: 0
          moisture(?bed): 80
      refill: {takes: 10s, tell: {tank: 10}}
  probes:
    facts: {moisture(0): 25, moisture(1): 60, moisture(2): 10}

script:
  - {at: 70s, agent: probes, tell: {moisture(1): 20}}
