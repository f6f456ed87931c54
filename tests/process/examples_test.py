"""The examples' planners, each by itself and wrapped."""

import subprocess
import sys
import unittest
from pathlib import Path

from harness import CKIT, PATIENCE, ROOT, folder_with, run_in

EXAMPLES = ROOT / "examples"


def source(name):
    return (EXAMPLES / name).read_text("utf-8")


class Example(unittest.TestCase):
    def alone(self, name, *command):
        """The lines that a program prints, which must not know of the kit."""
        self.assertNotIn("ckit", source(name).lower())
        command = [*(command or [sys.executable, "-I", "-B"]), EXAMPLES / name]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout.splitlines()

    def wrapped(self, name, *options, **replacements):
        """Runs the example, or a copy of it with some texts replaced."""
        with folder_with("") as folder:
            for file in filter(Path.is_file, (EXAMPLES / name).iterdir()):
                text = file.read_text("utf-8").replace("../", f"{EXAMPLES}/")
                Path(folder, file.name).write_text(
                    text.replace(*replacements.get(file.stem, ("", ""))), "utf-8"
                )
            run = run_in(folder, *options)
        self.assertEqual((run.status, run.errors), (0, ""))
        return run


class Patrol(Example):
    def test_alone(self):
        self.assertEqual(
            self.alone("patrol/patrol.py"),
            ["inspect gate", "inspect shed", "lock gate", "lock shed"],
        )

    def test_wrapping_adds_at_most_ten_lines(self):
        files = {file.name for file in (EXAMPLES / "patrol").glob("*.py")}
        self.assertEqual(files, {"patrol.py", "wrapped.py"})
        self.assertLessEqual(len(source("patrol/wrapped.py").splitlines()), 10)

    def test_over_100_robots_it_sees_within_a_cycle_for_under_2_percent_of_polling(self):
        run = self.wrapped("patrol")
        self.assertEqual((len(run.select("offer", task="lock")), run.summary["t"]), (100, 600))
        self.assertGreaterEqual(len(run.select("answer", agent="site")), 5990)

        changes, decisions = run.select("fact"), run.select("wanted", agent="site")
        self.assertEqual((len(changes), len(decisions)), (6, 6))
        for change, decision in zip(changes, decisions):
            action = "inspect" if "value" in change else "lock"
            self.assertEqual(decision["task"], change["fact"].replace("intruder", action))
            self.assertLessEqual(decision["t"] - change["t"], 0.1)
            self.assertGreater(decision["t"], change["t"])

        # Polling costs the same in each cycle, so two seconds of it will do.
        fresh = '"intruder(?place)"', '"intruder(?place)", fresh=True'
        polling = self.wrapped("patrol", "--until", "2s", wrapped=fresh)
        sent = [each for each in polling.select("message") if each["t"] >= 1]
        messages = run.summary["messages"]
        self.assertLess(messages["total"] - messages.get("heartbeat", 0), 0.02 * 600 * len(sent))


class Dispatcher(Example):
    def commands(self, run, agent):
        wanted = run.select("wanted", agent=agent, role="dispatcher")
        return [f"{each['actuator']} {each['task']}" for each in wanted]

    def test_alone(self):
        self.assertEqual(
            self.alone("dispatcher/dispatcher.py"),
            ["start left sort", "start right sort", "stop right sort", "start right lift"]
            + ["stop right lift", "start right sort"],
        )

    def test_one_planner_leads_the_coalition_and_both_its_groups(self):
        run = self.wrapped("dispatcher", "--until", "50s")
        yard, fence, pursue = "patrol(yard)", "patrol(fence)", "pursue(intruder)"
        self.assertEqual(
            self.commands(run, "C1"),
            [f"P1 {yard}", f"P2 {fence}", f"P1 {pursue}", f"P2 {yard}", f"P1 {yard}"],
        )
        self.assertEqual(
            self.commands(run, "P1"),
            [f"{each} {task}" for task in (yard, pursue, yard) for each in ("G1", "G2")],
        )
        self.assertEqual(
            self.commands(run, "P2"), [f"A1 {fence}", f"A2 {fence}", f"A1 {yard}", f"A1 {fence}"]
        )
        self.assertEqual({each["rule"] for each in run.select("choice")}, {"only"})
        self.assertEqual(run.summary["world"]["captured"], ["intruder"])

    def test_it_sends_the_aircraft_when_those_are_nearer(self):
        faster = "speed: 3, sight: 8", "speed: 30, sight: 8"
        run = self.wrapped("dispatcher", "--until", "50s", mission=faster)
        self.assertIn("P2 pursue(intruder)", self.commands(run, "C1"))
        self.assertEqual(self.commands(run, "P1"), ["G1 patrol(yard)", "G2 patrol(yard)"])
        self.assertEqual(run.summary["world"]["captured"], ["intruder"])


class Driver(Example):
    def test_alone(self):
        self.assertEqual(self.alone("driver/rover.py"), ["parked at 6 m"])

    def test_it_streams_facts_while_it_drives_and_while_it_stops(self):
        run = self.wrapped("driver", "--check")
        self.assertEqual(
            [each["facts"] for each in run.select("answer", agent="base")],
            [{"speed(rover)": 2}, {"speed(rover)": 1}, {"position(rover)": 0}],
        )
        (stopping,), (back,) = run.select("stopping"), run.select("action", task="drive(0)")
        self.assertAlmostEqual(back["t"] - stopping["t"], 2, delta=0.15)
        self.assertEqual(run.endings("base"), ["drive(100) cancelled", "drive(0) done"])


class Prolog(Example):
    CARE = ["bandage(bo)", "carry(bo)", "splint(cy)", "carry(cy)", "bandage(ann)"]

    def test_alone(self):
        self.assertEqual(self.alone("prolog/medic.pl", "swipl", "-g", "main"), self.CARE)

    def test_it_takes_the_same_decisions_for_a_team(self):
        run = self.wrapped("prolog", "--check")
        self.assertEqual(run.endings("rescue"), [f"{task} done" for task in self.CARE])


class Mixed(unittest.TestCase):
    def test_four_languages_at_four_levels_decide_by_what_the_lowest_tells(self):
        built = Path(CKIT).parents[1] / "examples/mixed"
        run = run_in(built, "--check")
        self.assertEqual((run.status, run.log), (0, []))
        for agent, tasks in {
            "rescue": Prolog.CARE,
            "transport": ["lift(bo)", "take_to(infirmary)", "lift(cy)", "take_to(clinic)"],
            "ambulance": ["drive(infirmary)", "refuel", "drive(clinic)"],
        }.items():
            self.assertEqual(run.endings(agent), [f"{task} done" for task in tasks])
        self.assertEqual(run_in(built, "--check").trace, run.trace)
