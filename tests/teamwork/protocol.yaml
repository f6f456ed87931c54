# Teamwork that is set up and used wholly by programs in other processes.
ckit: 1
agents:
  crew:
    members: [A, B]
    planner: {run: [python3, protocol.py]}
  A: {planner: {run: [python3, protocol.py]}}
  B: {planner: {run: [python3, protocol.py]}}
script:
  - {at: 1m, agent: crew, ask: passed}
