planner: {run: [swipl, -g, main, "$source/guard.pl"]}
