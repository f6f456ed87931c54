"""A person as the example's pilot, through the real console."""

import unittest

from command import CommandTest, ckit, replay


def fly(commands):
    typed = "offer upload --price 1\nrun\n" + commands
    return ckit("console", "examples/cleanup/mission.yaml", "--as", "pilot", typed=typed)


class Teamwork(CommandTest):
    def test_a_person_flies_the_sorties_and_sees_no_letters(self):
        result = replay("teamwork.md")
        self.assertNotIn("says teamwork(", result.stdout)
        self.assert_story(
            result,
            "#1 UAV1 tells you to do upload(L2, 2)",
            "#2 UAV1 tells you to do take_off",
            "#3 UAV1 tells you to do spray(L2, [farm, orchard])",
            "#4 UAV1 tells you to do land",
            "#5 UAV1 tells you to do upload(L2, 1)",
            "#7 UAV1 tells you to do spray(L2, [school])",
            "level(X1, farm) = 0",
            "level(X1, orchard) = 0",
            "level(X1, school) = 0",
            "safe(north)\n",
        )

    def test_what_the_person_refuses_goes_to_the_simulated_pilot(self):
        self.assert_story(
            fly("refuse 1\nrun 60\n"), "pilot refused upload", "pilot finished upload(L2, 2)"
        )

    def test_a_person_who_fails_is_asked_again_in_the_next_plan(self):
        self.assert_story(
            fly("fail 1 no fuel\nrun 70\n"),
            "pilot dropped the role pilot",
            "no fuel",
            "#2 UAV1 tells you to do upload(L2, 2)",
        )

    def test_a_person_beside_a_leader_sees_no_letters(self):
        result = ckit("console", "examples/cleanup/mission.yaml", "--as", "UAV1", typed="run 80\n")
        self.assert_story(result, "UAV1 began [D1N(north)")
        self.assertNotIn("says teamwork(", result.stdout)


unittest.main()
