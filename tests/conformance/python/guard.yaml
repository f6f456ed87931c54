planner: {run: [python3, "$source/guard.py"]}
