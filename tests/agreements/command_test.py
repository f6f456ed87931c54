"""The example, a malformed library and the protocol, through the real command."""

import pathlib
import subprocess
import sys
import tempfile
import unittest

CKIT = sys.argv.pop(1)
HERE = pathlib.Path(__file__).resolve().parent
BOXES = HERE.parents[1] / "examples/boxes"


def ckit(*arguments, typed=None):
    return subprocess.run([CKIT, *arguments], input=typed, capture_output=True, text=True)


class Command(unittest.TestCase):
    def assert_story(self, result, *parts):
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        rest = result.stdout
        for part in parts:
            self.assertIn(part, rest, result.stdout)
            rest = rest.split(part, 1)[1]

    def test_two_agents_move_the_boxes_and_the_piano(self):
        self.assert_story(
            ckit("run", "--check", BOXES / "mission.yaml"),
            "proposes",
            "both(heave(piano, room3))",
            "requests",
            "in(box1) = room1",
            "in(box2) = room2",
            "in(piano) = room3",
        )

    def test_every_mistake_in_a_library_has_its_file_line_and_cause(self):
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            (folder / "x.recipes").write_text("recipe a\n  step b(?x)\n  step 7\n")
            (folder / "m.yaml").write_text(
                "agents: {A: {agreements: {with: C, recipes: x.recipes}}, B: {}}"
            )
            result = ckit("check", folder / "m.yaml")
        self.assertEqual(result.returncode, 2)
        self.assertIn("x.recipes:2:8: ?x is unbound", result.stderr)
        self.assertIn("x.recipes:3:8: expected a task", result.stderr)
        self.assertIn('m.yaml:1:33: unknown agent "C"', result.stderr)

    def test_programs_agree_over_the_protocol(self):
        self.assert_story(ckit("run", "--check", HERE / "protocol.yaml"), "introduce(passed(")


unittest.main()
