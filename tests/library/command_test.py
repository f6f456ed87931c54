"""Plug-ins in the `ckit` command, whose output and C library they share.

Usage: command_test.py CKIT HABITS
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CKIT, HABITS = sys.argv[1:]


def run(arguments):
    """The events of two agents that have the plug-in, and the lines of standard error."""
    agents = {
        "R1..R2": {"planner": {"library": HABITS, "arguments": arguments, "offers": []}},
        "other": {"actions": {"rest": {"takes": "5s"}}, "goals": [{"do": "rest"}]},
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "m.json").write_text(json.dumps({"agents": agents}), "utf-8")
        command = [CKIT, "run", "m.json", "--json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return list(map(json.loads, done.stdout.splitlines())), done.stderr.splitlines()


class Habits(unittest.TestCase):
    def test_each_reads_its_options_and_prints_to_standard_error(self):
        self.assertEqual(run(["-p", "one", "-p", "two"])[1], ["one", "two"] * 2)

    def test_exit_ends_only_the_planner(self):
        events, errors = run(["-x", "4"])
        self.assertEqual((events[-1]["event"], events[-1]["t"]), ("summary", 5))
        self.assertEqual(
            [line.split(": ")[1] for line in errors],
            [f"the planner of {agent} ended with status 4" for agent in ("R1", "R2")],
        )


unittest.main(argv=sys.argv[:1])
