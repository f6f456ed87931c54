planner: {library: "$binary/courier.so", offers: [deliver]}
