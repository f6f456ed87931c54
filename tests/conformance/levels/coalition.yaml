agents:
  boss: {members: [head]}
  head:
    members: [north, south]
    roles:
      lead:
        $planner
  north: {members: [R1, R2]}
  south: {members: [R3, R4]}
  R1..R4:
    $body
