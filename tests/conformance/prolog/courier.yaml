planner: {run: [swipl, -g, main, "$source/courier.pl"], offers: [deliver]}
