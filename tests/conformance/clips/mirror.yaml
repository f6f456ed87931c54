planner:
  clips: "$source/mirror.clp"
  facts:
    heard(?x): (heard ?x)
  actions:
    (say ?x):
      tell: said(?x)
    (unsay ?x):
      forget: said(?x)
