"""The example, a malformed library and the protocol, through the real command."""

import pathlib
import tempfile
import unittest

from command import ROOT, CommandTest, ckit, replay


class Agreements(CommandTest):
    def test_a_person_at_the_console_is_the_peer(self):
        result = replay("agreements.md")
        self.assertNotIn("says agreements(", result.stdout)
        self.assert_story(
            result,
            "proposal(A2, 1, introduce(deliver(box1, box2, room2)))",
            "A2 rejects decompose(",
            "A1 understands decompose(deliver(box1, box2, room2), [by(A2, deliver(box1",
            "A2 started push(box1, room2)",
            "A1, A2 started heave(piano, room3)",
            "both(heave(piano, room3))) = done",
            "in(piano) = room3",
        )

    def test_two_agents_move_the_boxes_and_the_piano(self):
        self.assert_story(
            ckit("run", "--check", ROOT / "examples/boxes/mission.yaml"),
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
        self.assert_story(
            ckit("run", "--check", ROOT / "tests/agreements/protocol.yaml"), "introduce(passed("
        )


unittest.main()
