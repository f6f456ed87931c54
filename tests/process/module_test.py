"""The Python module. Each planner here makes its own assertions."""

import os
import subprocess
import sys
import textwrap
import unittest

from harness import ROOT, TEAM, passes, play

ALONE = "agents: {head: {planner: {run: [python3, planner.py]}}}"


class Knowledge(unittest.TestCase):
    def test_ask(self):
        passes(
            """
            equal((ckit.AGENT, ckit.SEED), ("head", 0))
            equal(ckit.ask("water").value(), 65)
            equal(ckit.ask("water", sources=True).facts[0].sources, ("R1", "R2"))
            equal(ckit.ask("water = ?n", via="boss").solutions, [{"n": 65}])
            assert ckit.ask("water > 60") and not ckit.ask("water > 70")
            equal(ckit.ask("wine").value("none"), "none")
            hasty = ckit.ask("not wine", fresh=True, timeout=0.0001)
            equal((hasty.holds, hasty.complete, hasty.missing), (None, False, ["R1", "R2"]))
            """
        )

    def test_values_come_back_as_they_were_told(self):
        passes(
            r"""
            values = [1, 1.0, "1", True, 0.1, -(2**63), "?x", "a, b", ("a", "b"), (), "", "true"]
            values += ['"\\\n) and q(', "größe 🚒", ckit.term("p", 1, (ckit.term("q", "r"),))]
            for value in values:
                key = ckit.term("p", value)
                ckit.tell(key, value)
                for condition in key, str(key):
                    equal(repr(ckit.ask(condition).facts), repr([ckit.Fact("p", (value,), value)]))
                ckit.forget(ckit.term("p", ckit.Var()))
            """
        )

    def test_what_cannot_be_sent_raises_and_the_planner_goes_on(self):
        passes(
            r"""
            for value in 2**64, "a\0b", "x" * (4 << 20), [None], {"a": 1}, None:
                test.assertRaises(ckit.Error, ckit.tell, "p", value)
            test.assertRaises(ValueError, ckit.tell, "p", float("nan"))
            with test.assertRaisesRegex(ckit.Error, "at byte 2") as caught:
                ckit.ask("p(")
            equal(caught.exception.code, ckit.INVALID)
            assert not ckit.ask("p")
            """
        )

    def test_watch_sees_steps_and_expiry(self):
        passes(
            """
            watch = ckit.watch("at(?x)")
            equal(ckit.next().added, [])
            ckit.tell("at(gate)")
            equal(ckit.next().solutions, [{"x": "gate"}])
            began = ckit.now()
            ckit.update({"at(shed)": True}, forget=["at(_)"], ttl=5)
            step = ckit.next()
            equal((step.id, step.solutions), (watch, [{"x": "shed"}]))
            equal(step.removed_solutions, [{"x": "gate"}])
            equal([fact.key for fact in ckit.next().removed], [ckit.term("at", "shed")])
            test.assertAlmostEqual(ckit.now() - began, 5)
            ckit.unwatch(watch)
            ckit.tell("at(gate)")
            assert not ckit.next(1)
            """
        )

    def test_a_stalled_reader_ends_with_the_last_values(self):
        passes(
            """
            ckit.watch("level(?tank) = ?n")
            for n in range(1000):
                ckit.notify("tell", facts=[f"level({tank}) = {n}" for tank in range(10)])
            changes, levels = list(ckit.events(1)), {}
            for change in changes:
                levels.update((way["tank"], way["n"]) for way in change.solutions)
                assert len(set(levels.values())) <= 1, "it saw a part of a step"
            equal(levels, dict.fromkeys(range(10), 999))
            test.assertLessEqual(len(changes), 257)
            """,
            ALONE,
        )


class Execution(unittest.TestCase):
    def test_act(self):
        passes(
            """
            equal([(each.name, each.price) for each in ckit.actuators("sweep")],
                  [("R1", 9), ("R2", 4)])
            equal(sorted(map(str, ckit.actuators()[0].offers)), ["guard", "sweep"])
            report = ckit.wait(ckit.act("sweep(hall)"))
            equal((str(report.task), report.outcome, report.by), ("sweep(hall)", "done", ("R2",)))
            equal(ckit.wait(ckit.act("sweep", actuator="R1")).by, ("R1",))
            equal(ckit.wait(ckit.act("sweep", prefer="R1")).by, ("R1",))
            equal(ckit.wait(ckit.act("spill")).outcome, "failed")
            equal(ckit.wait(ckit.act("guard", timeout=1)).outcome, "failed")
            equal(ckit.wait(ckit.act("fly")).outcome, "refused")

            guard = ckit.act("guard", priority=1)
            ckit.act("sweep", report=False)
            ckit.sleep(3)
            equal(ckit.actuators("guard")[0][2:], (False, None, 1))
            ckit.cancel(guard)
            equal([(each.id, each.outcome) for each in ckit.events(1)], [(guard, "cancelled")])
            ckit.cancel(guard)
            """
        )

    def test_serve(self):
        script = """
script:
  - {at: 1s, agent: boss, do: count(3), priority: 2}
  - {at: 2s, agent: boss, do: count(4)}
  - {at: 3s, agent: boss, cancel: count(4)}
"""
        run = passes(
            """
            ckit.offer("count(?n)")
            order = ckit.next()
            equal((order.kind, order.task.args), ("instruction", (3,)))
            equal((order.priority, order.share, order.origin), (2, (1, 1), "boss"))
            assert ckit.progress(order.id, 0.5) and ckit.finish(order.id, result=[1, 2, 3])
            assert not ckit.progress(order.id, 1) and not ckit.finish(order.id)
            order = ckit.next()
            equal(ckit.next()[:2], ("cancel", order.id))
            ckit.finish(order.id, "cancelled")
            ckit.withdraw("count(?n)")
            ckit.sleep(1)
            """,
            TEAM + script,
        )
        self.assertEqual(run.endings("boss"), ["count(3) done", "count(4) cancelled"])
        self.assertEqual(run.select("ended", agent="boss")[0]["result"], [1, 2, 3])
        self.assertEqual(run.select("progress")[0]["value"], 0.5)
        self.assertEqual(len(run.select("withdrawn")), 1)

    def test_quote_and_desire(self):
        mission = """
            agents:
              boss: {members: [head, rival]}
              head: {planner: {run: [python3, planner.py]}}
              rival: {actions: {lift: {takes: 1s, price: 5}, haul: {takes: 1s}}}
            script: [{at: 2s, agent: boss, do: lift(6)}, {at: 4s, agent: boss, do: lift(4)}]
        """
        passes(
            """
            ckit.offer("lift", price="ask")
            equal(ckit.wait(ckit.desire("haul")).by, ("rival",))
            while (event := ckit.next()).kind == "price":
                ckit.quote(event.id, event.task.args[0])
            equal((event.kind, str(event.task)), ("instruction", "lift(4)"))
            """,
            mission,
        )


class Organisation(unittest.TestCase):
    def test_send_leave_and_join(self):
        passes(
            """
            ckit.send("head", ckit.term("hello", 1))
            letter = ckit.next()
            equal((letter.kind, letter.sender, letter.content.args), ("message", "head", (1,)))
            test.assertRaisesRegex(ckit.Error, "no agent named nobody", ckit.send, "nobody", "hi")
            ckit.send("R1", "hello")
            letter = ckit.next()
            equal((letter.kind, letter.to, str(letter.content)), ("undelivered", "R1", "hello"))
            ckit.leave("boss")
            test.assertRaises(ckit.Error, ckit.leave, "boss")
            ckit.sleep(1)
            ckit.join("boss")
            equal(ckit.ask("water", via="boss").value(), 65)
            """
        )


class Program(unittest.TestCase):
    def test_threads_stream_facts_while_another_waits(self):
        passes(
            """
            from concurrent.futures import ThreadPoolExecutor

            def count(name):
                for n in range(200):
                    ckit.tell(name, n)
                    equal(ckit.ask(name).value(), n)

            with ThreadPoolExecutor(4) as pool:
                letter = pool.submit(ckit.next)
                list(pool.map(count, "abc"))
                ckit.send("head", "over")
                equal(letter.result().kind, "message")
            """,
            ALONE,
            realtime=True,
        )

    def test_what_it_prints_is_never_a_call(self):
        run = play(ALONE, "import ckit; ckit.now(); print({'method': 1}); ckit.now()")
        self.assertEqual(run.log, ["{'method': 1}"])

    def test_a_line_that_it_left_open_does_not_swallow_its_first_call(self):
        run = play(ALONE, "import ckit; print('loading', end='', flush=True); print(ckit.now())")
        self.assertEqual([line.split(": ")[-1] for line in run.log], ["loading", "0.0"])

    def test_a_child_that_reads_its_input_takes_no_reply(self):
        passes(
            """
            import subprocess
            ckit.now()
            equal(subprocess.check_output(["cat"]), b"")
            ckit.sleep(1)
            """,
            ALONE,
        )

    def test_a_run_with_sets_and_random_numbers_repeats_byte_for_byte(self):
        mission = """
            until: 20s
            agents:
              site: {members: [R1..R3], actions: {sweep: {takes: 1s}}}
              R1..R3: {planner: {run: [python3, planner.py]}}
        """
        planner = """
            import ckit, random, time
            random.seed(f"{ckit.SEED} {ckit.AGENT}")
            for room in {"hall", "attic", "cellar", "shed", "yard", "porch"}:
                time.sleep(random.SystemRandom().random() / 500)  # thinking
                ckit.desire(ckit.term("sweep", room, ckit.AGENT))
                ckit.sleep(random.random())
            list(ckit.events())
        """
        first, second = play(mission, planner), play(mission, planner)
        self.assertEqual(len(first.select("ended", owned=True, outcome="done", desire=True)), 18)
        self.assertEqual(first.trace, second.trace)

    def test_outside_a_mission_it_says_how_to_start(self):
        done = subprocess.run(
            [sys.executable, "-c", "import ckit; ckit.now()"],
            env={**os.environ, "PYTHONPATH": ROOT / "adapters/planners/process/python"},
            capture_output=True,
            text=True,
        )
        self.assertIn("start this from a mission", done.stderr)


class Hosts(unittest.TestCase):
    MISSION = """
        lease: 2s
        agents:
          boss: {members: [head]}
          head: {planner: {run: [python3, planner.py]}}
        script:
          - {at: 1s, agent: boss, do: guard}
          - {at: 5s, cut: [boss, head]}
    """

    def test_a_lease_is_renewed_while_there_is_contact_and_then_runs_down(self):
        passes(
            """
            ckit.offer("guard")
            order = ckit.next()
            assert 1 < order.lease <= 2
            ckit.sleep(3.9)
            assert 1 < ckit.lease(order.id) <= 2
            ckit.sleep(1)
            ends = ckit.now() + ckit.lease(order.id)
            equal(ckit.next().kind, "cancel")
            test.assertAlmostEqual(ckit.now(), ends, delta=0.01)
            ckit.finish(order.id, "cancelled")
            equal(ckit.lease(order.id), 0)
            """,
            "until: 20s\n" + textwrap.dedent(self.MISSION),
        )

    def test_work_on_no_lease_has_none(self):
        passes(
            """
            ckit.offer("guard")
            order = ckit.next()
            equal((order.lease, ckit.lease(order.id)), (None, None))
            """,
            ALONE + "\nscript: [{at: 1s, agent: head, do: guard}]",
        )

    def test_only_offline_work_goes_on_out_of_contact(self):
        mission = TEAM + "until: 20s\nlease: 2s\nscript: [{at: 1s, cut: [head, R1]}]"
        for offline in True, False:
            run = passes(f"ckit.act('guard', offline={offline}); ckit.sleep(10)", mission)
            early = [each for each in run.select("stopping", agent="R1") if each["t"] < 9]
            self.assertEqual(len(early), 0 if offline else 1)


class Coalitions(unittest.TestCase):
    def test_one_is_formed_used_and_dissolved(self):
        passes(
            """
            ckit.sleep(1)
            pair = ckit.form("sweep", "2..4", among=["R1", "R2"])
            equal(ckit.wait(ckit.act("sweep", actuator=pair)).by, ("R1", "R2"))
            ckit.dissolve(pair)
            ckit.sleep(1)
            equal([each.name for each in ckit.actuators()], ["R1", "R2"])
            for team, code in (3, ckit.NOT_FOUND), ("2..", ckit.INVALID), (0, ckit.INVALID):
                with test.assertRaises(ckit.Error) as refusal:
                    ckit.form("sweep", team)
                equal(refusal.exception.code, code)
            """
        )
