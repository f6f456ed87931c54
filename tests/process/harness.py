"""Runs the `ckit` command, which is named by $CKIT, on a mission with a planner of the test's."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

CKIT = os.environ["CKIT"]
ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120  # seconds, for what should take a moment

# Missions say `python3`. That is this interpreter, and not whatever started it.
os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]

TEAM = """
merge: {water: sum}
agents:
  boss: {members: [head]}
  head:
    members: [R1, R2]
    planner: {run: [python3, planner.py]}
  R1:
    facts: {water: 40}
    actions: {sweep: {takes: 2s, price: 9}, guard: {takes: forever}}
  R2:
    facts: {water: 25}
    actions: {sweep: {takes: 2s, price: 4}, spill: {takes: 1s, fails: true}}
"""


class Run:
    def __init__(self, done, trace):
        self.status = done.returncode
        self.story = done.stdout.decode()
        self.errors = done.stderr.decode()
        self.log = [line for line in self.errors.splitlines() if "unless a planner" not in line]
        self.trace = trace
        self.events = [json.loads(line) for line in trace.splitlines()]

    def select(self, event, **fields):
        wanted = {"event": event, **fields}.items()
        return [each for each in self.events if wanted <= each.items()]

    def endings(self, agent):
        """Of the work that the agent wanted."""
        ended = self.select("ended", agent=agent, owned=True)
        return [f"{each['task']} {each['outcome']}" for each in ended]

    @property
    def summary(self):
        return self.select("summary")[0]


def run_in(folder, *options):
    with tempfile.NamedTemporaryFile() as trace:
        command = [CKIT, "run", "mission.yaml", "--trace", trace.name, *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE)
        return Run(done, Path(trace.name).read_bytes())


@contextlib.contextmanager
def folder_with(mission, *parts):
    """The mission is mission.yaml, and the parts together are planner.py."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mission.yaml").write_text(textwrap.dedent(mission), "utf-8")
        Path(folder, "planner.py").write_text("".join(map(textwrap.dedent, parts)), "utf-8")
        yield folder


def play(mission, *parts, realtime=False):
    with folder_with(mission, *parts) as folder:
        return run_in(folder, "--realtime" if realtime else "--check")


def passes(planner, mission=TEAM, **options):
    """For a planner that makes its own assertions. It must reach its end, with nothing logged."""
    prelude = """
        import ckit, sys, unittest
        test = unittest.TestCase()
        test.maxDiff = None
        equal = test.assertEqual
    """
    run = play(mission, prelude, planner, "\nprint('the end', file=sys.stderr)", **options)
    assert (run.status, run.log) == (0, ["the end"]), "\n".join([run.story, *run.log])
    return run
