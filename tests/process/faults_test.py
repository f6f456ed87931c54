"""A planner that misbehaves is named, its work is lost, and the rest of the mission goes on."""

import unittest

from harness import play

# `ready` goes with the planner's role, and `tidy` then shows that the mission is still running.
MISSION = """\
    agents:
      head:
        planner: {run: %s, exit_limit: 100ms, think_limit: %s}
      spare:
        actions: {tidy: {takes: 10ms}}
      boss:
        members: [head, spare]
        goals:
          - {when: ready, do: job, once: true}
          - {when: not ready, do: tidy}
"""
LOST = "mission.yaml:3:20: head goes on without its planner, whose work is lost: "

TAKES_THE_JOB = """
    import json, os, signal, subprocess, sys

    def say(line):
        sys.stdout.buffer.write(line)
        sys.stdout.flush()

    def call(method, **params):
        say(json.dumps({"id": 1, "method": method, "params": params}).encode() + b"\\n")
        return json.loads(input())

    call("offer", task="job")
    call("tell", fact="ready")
    job = call("next")["result"]["id"]
"""


class Simulated(unittest.TestCase):
    realtime = False

    def play(self, *parts, run="[python3, planner.py]", think_limit="60s"):
        played = play(MISSION % (run, think_limit), *parts, realtime=self.realtime)
        self.assertEqual(played.status, 0, played.log)
        return played

    def assert_lost(self, fault, reason):
        run = self.play(TAKES_THE_JOB, fault)
        self.assertEqual(run.log[-1:], [LOST + reason])
        self.assertCountEqual(run.endings("boss"), ["job lost", "tidy done"])
        return run

    def assert_survives(self, mischief):
        run = self.play(TAKES_THE_JOB, mischief, '\ncall("finish", id=job, outcome="done")')
        self.assertCountEqual(run.endings("boss"), ["job done", "tidy done"], run.log)
        return [line.removeprefix("mission.yaml:3:20: warning: head: ") for line in run.log]

    def test_missing(self):
        run = self.play(run="[./nothing]")
        self.assertRegex(run.log[0], "^mission.yaml:3:21: warning: cannot run .*nothing: No such")
        self.assertEqual(run.log[1:], [LOST + "cannot run ./nothing: No such file or directory"])
        self.assertEqual(run.endings("boss"), ["tidy done"])

    def test_arguments_without_commas(self):
        run = self.play(run="[python3 planner.py]")
        self.assertIn('no program "python3 planner.py"; put a comma before each', run.log[0])

    def test_not_executable(self):
        run = self.play(run="[./planner.py]")
        self.assertEqual(run.log[1:], [LOST + "cannot run ./planner.py: Permission denied"])
        self.assertEqual(run.endings("boss"), ["tidy done"])

    def test_crashes_before_its_first_call(self):
        run = self.play("import no_such_module")
        self.assertIn("ModuleNotFoundError: No module named 'no_such_module'", run.log)
        self.assertEqual(run.log[-1], LOST + "it exited with status 1")
        self.assertEqual(run.endings("boss"), ["tidy done"])

    def test_killed(self):
        self.assert_lost("os.kill(os.getpid(), 9)", "it was ended by signal 9 (Killed)")

    def test_crashes_in_the_middle_of_a_line(self):
        run = self.assert_lost("say(b'{\"id\":'); sys.exit(3)", "it exited with status 3")
        self.assertIn("must be one JSON object", run.log[0])

    def test_crashes_while_its_own_child_keeps_the_pipe(self):
        self.assert_lost(
            "subprocess.Popen(['sleep', '1000']); os._exit(4)", "it exited with status 4"
        )

    def test_closes_its_output(self):
        self.assert_lost("os.close(1); signal.pause()", "it closed its output")

    def test_a_good_end_is_no_error_but_the_work_is_lost(self):
        run = self.play(TAKES_THE_JOB)
        self.assertEqual(run.log, [])
        self.assertCountEqual(run.endings("boss"), ["job lost", "tidy done"])

    def test_rubbish_goes_to_the_log_and_cannot_steer_a_terminal(self):
        log = self.assert_survives(r"say(b'hello\r\n\n\x1b[2J\n\xffgr\xc3\xb6\xc3\x00\n[1]\n')")
        self.assertEqual(log, ["hello", r"\u001b[2J", "?grö?", "[1]"])

    def test_a_flood_of_rubbish_is_cut_short(self):
        log = self.assert_survives(r"say(b'noise\n' * 20_000)")
        self.assertEqual(log, ["noise"] * 10000 + ["the rest is left out, until it makes a call"])

    def test_a_huge_line_of_rubbish_is_cut_short(self):
        (line,) = self.assert_survives(r"say(b'x' * 20_000_000 + b'\n')")
        self.assertRegex(line, r"^[x.]{100,1024}$")

    def test_a_call_of_the_greatest_length_is_taken(self):
        log = self.assert_survives(
            r"""
            say(b'{"id": 2, "method": "actuators"}'.ljust(4 << 20) + b"\n")
            assert json.loads(input())["result"] == []
            """
        )
        self.assertEqual(log, [])

    def test_a_call_without_end(self):
        run = self.assert_lost(
            "say(b'{'); [say(b' ' * 65536) for _ in range(10**9)]",
            "it sent a line that is too long",
        )
        self.assertIn("a call can be at most 4 MiB long", run.log[0])

    def test_stops_reading(self):
        self.assert_lost(
            r"""
            call("tell", fact="large", value="x" * 60_000)
            while True:
                say(b'{"id": 2, "method": "ask", "params": {"condition": "large"}}\n')
            """,
            "it has stopped reading, with 16 MiB of replies unread",
        )

    def test_a_reader_that_is_late_loses_nothing(self):
        log = self.assert_survives(
            r"""
            call("tell", fact="large", value="x" * 60_000)
            say(b'{"id": 2, "method": "ask", "params": {"condition": "large"}}\n' * 20)
            for _ in range(20):
                assert len(json.loads(input())["result"]["facts"][0]["value"]) == 60_000
            """
        )
        self.assertEqual(log, [])


class RealTime(Simulated):
    realtime = True


class Lockstep(unittest.TestCase):
    SILENT = "it made no call in 0.2 s of real time, and the simulation waits for it."

    def assert_silent(self, script, endings):
        """The planners are shells, since those start well within the limit."""
        run = play(MISSION % ("[sh, planner.py]", "200ms"), script)
        self.assertEqual(run.status, 0)
        self.assertTrue(run.log[-1].startswith(LOST + self.SILENT), run.log[-3:])
        self.assertCountEqual(run.endings("boss"), endings)

    def test_never_calls(self):
        self.assert_silent("exec sleep 1000", ["tidy done"])

    def test_never_calls_again(self):
        script = """
            echo '{"method": "offer", "params": {"task": "job"}}
            {"method": "tell", "params": {"fact": "ready"}}
            {"method": "next"}'
            exec sleep 1000
        """
        self.assert_silent(script, ["job lost", "tidy done"])

    def test_closes_its_input(self):
        script = """exec <&-; echo '{"id": 1, "method": "actuators"}'; exec sleep 1000"""
        self.assert_silent(script, ["tidy done"])

    def test_printing_is_not_calling(self):
        self.assert_silent("exec yes", ["tidy done"])

    def test_a_planner_that_never_sleeps_cannot_stop_the_clock(self):
        mission = """
            until: 30ms
            agents:
              head:
                planner: {run: [python3, planner.py]}
                actions: {tidy: {takes: 10ms}}
            script: [{at: 5ms, agent: head, do: tidy}]
        """
        for call in "ask('p')", "tell('p')", "next(0)", "sleep(0)", "notify('tell', fact='p')":
            with self.subTest(call):
                run = play(mission, f"import ckit\nckit.now()\nwhile True: ckit.{call}")
                self.assertEqual((run.status, run.log), (0, []))
                self.assertEqual(run.endings("head"), ["tidy done"])
                self.assertEqual(run.summary["t"], 0.03)


class SlowStart(unittest.TestCase):
    def test_in_real_time_it_is_named_and_waited_for(self):
        mission = "    until: 200ms\n" + MISSION % ("[sleep, 1000]", "10ms")
        run = play(mission, realtime=True)
        self.assertEqual(len(run.log), 1, run.log)
        self.assertIn("warning: head: its planner has not started in 0.01 s", run.log[0])
        self.assertEqual(run.select("role_gone"), [])


class Key(unittest.TestCase):
    def test_mistakes_are_placed(self):
        for planner, message in [
            ("{run: python3 a.py}", "1:29: `run` is a list of the program and its arguments"),
            ("{run: []}", "1:29: `run` is a list"),
            ("{run: [sh, [a]]}", "1:34: a program takes text"),
            ("{run: [sh], think_limit: 0}", "1:48: a limit must be more than 0"),
            ("{run: [sh], exit_limt: 1}", "1:35: .*exit_limit"),
        ]:
            with self.subTest(planner):
                run = play("agents: {A: {planner: %s}}" % planner)
                self.assertEqual(run.status, 2)
                self.assertRegex(run.log[0], "^mission.yaml:" + message)
