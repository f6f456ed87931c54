# A partner that is set up, and given its body, by a program in another process.
ckit: 1
agents:
  robot: {planner: {run: [python3, protocol.py]}}
  person:
