planner: {agentspeak: "$source/guard.asl"}
