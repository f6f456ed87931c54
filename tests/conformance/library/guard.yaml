planner: {library: "$binary/guard.so"}
