planner: {library: "$binary/mirror.so"}
