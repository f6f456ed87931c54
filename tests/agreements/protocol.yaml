# An agreement that is set up and used wholly by programs in other processes.
ckit: 1
agents:
  A1..A2: {planner: {run: [python3, protocol.py]}}
