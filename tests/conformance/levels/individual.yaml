agents:
  boss: {members: [head]}
  head:
    $body
    roles:
      lead:
        $planner
