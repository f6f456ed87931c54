"""The guide to wrapping a planner, and its examples, with the kit that is installed in PREFIX."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/wrap-your-planner.md").read_text("utf-8")
# The files of each program that stands alone, and the most lines that wrapping it may add.
PROGRAMS = {
    "c": (["gardener.c", "robot.c", "robot.h"], 25),
    "python": (["gardener.py"], 10),
    "clips": (["gardener.clp"], 0),
}
NOT_CODE = {"mission.yaml", "packages", "CMakeLists.txt", "run", "__pycache__"}
DECISIONS = ["water(2)", "refill(0)", "water(0)"]


def added_lines(language):
    others = NOT_CODE.union(PROGRAMS[language][0])
    added = [path for path in (ROOT / "examples" / language).iterdir() if path.name not in others]
    return sum(len(path.read_text("utf-8").splitlines()) for path in added)


class Guide(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "examples", self.folder / "examples")

    def shell(self, commands):
        path = f"{os.environ['PREFIX']}/bin:{os.environ['PATH']}"
        done = subprocess.run(
            ["bash", "-euc", commands],
            cwd=self.folder,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        self.assertEqual((done.returncode, done.stderr), (0, ""), commands)
        return done.stdout

    def test_the_programs_know_nothing_of_the_kit(self):
        for language, (names, _) in PROGRAMS.items():
            for name in names:
                text = (ROOT / "examples" / language / name).read_text("utf-8")
                self.assertNotRegex(text, r"(?i)kit|group|crew|member")

    def test_alone_they_take_the_same_decisions(self):
        for command in (
            "cc examples/c/{gardener,robot}.c && ./a.out",
            "python3 examples/python/gardener.py",
            "clips -f2 examples/clips/gardener.clp",
        ):
            self.assertEqual(self.shell(command).split(), DECISIONS, command)

    def test_at_the_head_of_a_crew_they_take_them_too(self):
        self.shell(re.search(r"^cd .*\ncc -shared .*", GUIDE, re.M)[0])
        for language in PROGRAMS:
            trace = self.shell(f"ckit run examples/{language}/mission.yaml --json --check")
            done = [
                (int(event["t"]), event["task"])
                for event in map(json.loads, trace.splitlines())
                if event.get("agent") == "R2" and event.get("outcome") == "done"
            ]
            tasks = DECISIONS + ["refill(1)", "water(1)"]
            self.assertEqual(done, list(zip([20, 30, 50, 80, 100], tasks)), language)

    def test_wrapping_adds_as_few_lines_as_the_guide_says(self):
        for language, (_, most) in PROGRAMS.items():
            self.assertLessEqual(added_lines(language), most, language)
            self.assertIn(f"(#{language}) | {added_lines(language)} lines |", GUIDE)
        prolog = (ROOT / "examples/prolog/wrapped.pl").read_text("utf-8").splitlines()
        self.assertIn(f"(#prolog) | {len(prolog)} lines,", GUIDE)


unittest.main()
