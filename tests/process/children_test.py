"""No planner outlives `ckit`, nor does what it started, however `ckit` ends."""

import itertools
import os
import select
import signal
import subprocess
import unittest

from harness import CKIT, PATIENCE, folder_with, play

MISSION = "agents: {head: {planner: {run: [python3, planner.py], exit_limit: %s}}}\n"

# It ignores the end of its input and SIGTERM, and so does its child.
STUBBORN = """
    import ckit, os, signal, subprocess, sys
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    child = subprocess.Popen(["sleep", "1000"])
    ckit.now()
    print(os.getpid(), child.pid, file=sys.stderr, flush=True)
    try:
        while True:
            %s
    finally:
        signal.pause()
"""


def has_ended(process, patience):
    return bool(select.select([process], [], [], patience)[0])


class Children(unittest.TestCase):
    def assert_none_outlives(self, number, waiting, *options):
        with folder_with(MISSION % "100ms", STUBBORN % waiting) as folder, subprocess.Popen(
            [CKIT, "run", "mission.yaml", *options],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        ) as kit:
            self.addCleanup(kit.kill)
            family = [os.pidfd_open(int(pid)) for pid in kit.stderr.readline().split()]
            self.assertEqual([has_ended(each, 0) for each in family], [False, False])
            os.killpg(kit.pid, number)
            try:
                status = kit.wait(PATIENCE)
            finally:
                kit.kill()
            self.assertEqual(status, -number if number in (signal.SIGKILL, signal.SIGHUP) else 0)
            self.assertEqual([has_ended(each, PATIENCE) for each in family], [True, True])

    def test_by_a_signal(self):
        numbers = signal.SIGKILL, signal.SIGHUP, signal.SIGINT
        for number, options in itertools.product(numbers, [[], ["--realtime"]]):
            with self.subTest(signal=number, options=options):
                self.assert_none_outlives(number, "ckit.sleep(0.1)", *options)

    def test_killed_while_the_simulation_waits_for_the_planner(self):
        self.assert_none_outlives(signal.SIGKILL, "signal.pause()")

    def test_at_the_end_of_the_run(self):
        """play() returns only when nobody is left who holds standard error."""
        run = play("until: 1s\n" + MISSION % "100ms", STUBBORN % "ckit.sleep(0.1)")
        self.assertEqual(run.status, 0)
        self.assertFalse(os.path.exists(f"/proc/{run.log[0].split()[0]}"))

    def test_a_planner_may_clean_up_when_its_input_closes(self):
        planner = """
            import ckit
            try:
                ckit.next()
            finally:
                print("parked")
        """
        run = play(MISSION % "60s", planner)
        self.assertEqual((run.status, run.log), (0, ["parked"]))

    def test_sigterm_comes_before_sigkill(self):
        planner = """
            import signal, sys
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
            print('{"method": "next"}', flush=True)
            print(signal.sigwait([signal.SIGTERM]).name, file=sys.stderr)
        """
        run = play(MISSION % "3s", planner)
        self.assertEqual((run.status, run.log), (0, ["SIGTERM"]))
