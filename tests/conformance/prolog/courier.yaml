planner: {run: [swipl, -g, main, "$source/courier.pl"]}
