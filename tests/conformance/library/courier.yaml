planner: {library: "$binary/courier.so"}
