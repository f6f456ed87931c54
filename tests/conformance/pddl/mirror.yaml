planner:
  pddl:
    domain: "$source/mirror.pddl"
    internal: [say, retract]
goals:
  - {when: "heard(?x)", do: "achieve(said(?x))"}
  - {when: "said(?x) and not heard(?x)", do: "achieve(absent(said(?x)))"}
