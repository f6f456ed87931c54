planner: {run: [swipl, -g, main, "$source/mirror.pl"]}
