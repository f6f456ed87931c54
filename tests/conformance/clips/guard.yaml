planner:
  clips: "$source/guard.clp"
  facts:
    fire(?place): (fire ?place)
    water = ?litres: (water ?litres)
  actions:
    (refill): refill
    (douse ?place): douse(?place)
