planner:
  pddl:
    domain: "$source/guard.pddl"
    derived: {enough-water: water >= 35}
goals:
  - {when: "fire(?place)", do: "achieve(absent(fire(?place)))"}
