agents:
  boss: {members: [head]}
  head:
    members: [R1, R2]
    roles:
      lead:
        $planner
  R1..R2:
    $body
