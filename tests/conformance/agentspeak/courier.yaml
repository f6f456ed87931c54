planner: {agentspeak: "$source/courier.asl"}
