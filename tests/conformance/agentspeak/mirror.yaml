planner: {agentspeak: "$source/mirror.asl"}
