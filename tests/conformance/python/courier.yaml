planner: {run: [python3, "$source/courier.py"], offers: [deliver]}
