"""Plays one scenario at each level, with one kind's planner. README.md describes the files.

Usage: play.py CKIT SCENARIO SOURCE BINARY
"""

import json
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from string import Template

sys.dont_write_bytecode = True
import expectations  # noqa: E402

HERE = Path(__file__).parent
SKIPPED = 77
ROBOTS = {"individual": ["head"], "group": ["R1", "R2"], "coalition": ["R1", "R2", "R3", "R4"]}


def compose(scenario, level, planner):
    robots = ROBOTS[level]
    text = Template(scenario).substitute(first=robots[0], last=robots[-1], water=40 // len(robots))
    body = re.search(r"^body:\n((?:  .*\n)+)", text, re.M)
    blocks = {"body": textwrap.dedent(body[1]), "planner": planner}
    agents = re.sub(
        r"^( +)\$(\w+)\n",
        lambda place: textwrap.indent(blocks[place[2]], place[1]),
        (HERE / "levels" / f"{level}.yaml").read_text("utf-8"),
        flags=re.M,
    )
    return text.replace(body[0], agents)


def run(ckit, mission):
    with tempfile.TemporaryDirectory() as folder:
        path, trace = Path(folder, "mission.yaml"), Path(folder, "trace")
        path.write_text(mission, "utf-8")
        done = subprocess.run([ckit, "run", path, "--check", "--trace", trace], capture_output=True)
        print(done.stdout.decode(), done.stderr.decode(), sep="")
        assert done.returncode == 0 and not done.stderr, "the run must succeed, with no complaint"
        return trace.read_bytes()


def main(ckit, name, source, binary):
    scenario = (HERE / "scenarios" / f"{name}.yaml").read_text("utf-8")
    role = Path(source, re.match(r"# (\w+):", scenario)[1] + ".yaml")
    if role.with_suffix(".skip").exists():
        print(role.with_suffix(".skip").read_text("utf-8"))
        return SKIPPED
    planner = Template(role.read_text("utf-8")).safe_substitute(source=source, binary=binary)
    for level, robots in ROBOTS.items():
        print(f"---- {level} ----")
        mission = compose(scenario, level, planner)
        trace = run(ckit, mission)
        getattr(expectations, name)([json.loads(line) for line in trace.splitlines()], robots)
    print("---- again ----")
    assert run(ckit, mission) == trace, "the same mission must give the same trace"
    return 0


sys.exit(main(*sys.argv[1:]))
