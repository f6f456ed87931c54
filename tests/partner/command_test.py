"""The example, a malformed library and the protocol, through the real command."""

import pathlib
import tempfile
import unittest

from command import ROOT, CommandTest, ckit, replay

STACKING = ROOT / "examples/stacking"


class Partner(CommandTest):
    def test_the_robot_mends_the_scripted_mistake(self):
        self.assert_story(
            ckit("run", "--check", STACKING / "mission.yaml"),
            "finished put(person, cube3, cube1)",
            "finished take_off(robot, cube3, cube1)",
            "finished give(robot, cube3, person)",
            "finished take(robot, cube2)",
            "finished put(robot, cube2, cube1)",
            "finished give(robot, cube4, person)",
            "finished assist(ascending)",
        )

    def test_a_person_at_the_console_builds_the_pile(self):
        result = replay("partner.md")
        self.assert_story(
            result,
            "robot takes over, as the person is incorrect",
            "finished put(robot, cube2, cube1)",
            "finished give(robot, cube4, person)",
            "achieved(ascending)",
            "on(cone1, cube4)",
        )
        self.assertNotIn("failed", result.stdout)

    def test_a_mistake_in_a_library_has_its_file_line_and_cause(self):
        text = (STACKING / "stacking.strategies").read_text()
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            (folder / "x.strategies").write_text(text.replace("(cube2, cube1)", "(cube2)"))
            (folder / "x.pddl").symlink_to(STACKING / "stacking.pddl")
            (folder / "m.yaml").write_text(
                "agents: {H: {}, A: {partner: {person: H, strategies: x.strategies,"
                " domain: x.pddl, patience: 0}}}"
            )
            result = ckit("check", folder / "m.yaml")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, r"x.strategies:8:8: .*takes 2 arguments")
        self.assertRegex(result.stderr, r"m.yaml:1:\d+: this time must be more than 0")

    def test_a_program_becomes_a_partner_over_the_protocol(self):
        self.assert_story(
            ckit("run", "--check", ROOT / "tests/partner/protocol.yaml"),
            "4.0s  robot takes over",
            "light(Hall)",
            "finished assist(light)",
        )


unittest.main()
