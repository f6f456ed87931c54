planner: {run: [python3, "$source/mirror.py"]}
