"""The console's commands, given through a pipe to a simulation."""

import re

from harness import ROOT, Case

TEAM = """
merge: {water: sum}
agents:
  boss: {members: [head]}
  head: {members: [R1, R2]}
  R1:
    facts: {water: 40}
    actions: {sweep: {takes: 2s, price: 9}, guard: {takes: forever}}
  R2:
    facts: {water: 25}
    actions: {sweep: {takes: 2s, price: 4}}
"""
ORDERS = TEAM + "script:\n  - {at: 1s, agent: boss, do: lift(box), priority: 2}\n"


class Pipe(Case):
    def console(self, commands, mission=TEAM, agent="head"):
        self.write("mission.yaml", mission)
        return self.ckit("console", "mission.yaml", "--as", agent, input=commands)

    def hear(self, *commands, story="off", **options):
        done = self.console("\n".join([f"story {story}", *commands]), **options)
        self.assertEqual((done.returncode, done.errors), (0, []))
        return done.lines

    def test_a_bare_run_stops_once_for_an_instruction_that_came_earlier(self):
        mission = TEAM.replace("[head]}", "[head], goals: [{do: lift(box)}]}")
        lines = self.hear("offer lift", "run", "run", mission=mission)
        self.assertIn("#1 boss tells you to do lift(box)", lines[0])
        self.assertEqual(
            lines[1:],
            ["#1 waits for you; `run` again to go on regardless", "nothing is left to happen"],
        )
        answered = self.hear("offer lift", "accept 1", "run", mission=mission)
        self.assertEqual(answered[1:], ["nothing is left to happen"])

    def test_ask_tell_and_forget(self):
        self.assertEqual(
            self.hear(
                "ask water",
                "tell water = 5",
                "ask water > 69 --sources",
                "forget water",
                "ask water > 69",
                "ask not fire",
            ),
            ["water = 65", "water = 70, from R1, R2, head", "no", "yes"],
        )

    def test_a_watch_gives_the_present_state_and_each_change_until_it_ends(self):
        self.assertEqual(
            self.hear(
                "watch fire(?at)", "tell fire(shed) --ttl 1s", "run", "unwatch 1", "tell fire(a)"
            ),
            ["#1 fire(?at): no", "#1 fire(?at): +fire(shed)", "#1 fire(?at): -fire(shed)"],
        )

    def test_a_task_is_reported_and_explained(self):
        self.assertEqual(
            self.hear("run 1s", "do sweep(hall) --priority 2", "wait 1", "wait 1", "why sweep"),
            [
                "#1 sweep(hall)",
                "#1 sweep(hall) done by R2",
                "sweep(hall)",
                "head wanted it at priority 2, for its role console",
                "head chose R2 (idle, price 4) over R1 (idle, price 9): the price is lower",
                "R2 started it",
                "R2 ended its part, done",
                "head had its report, done",
            ],
        )

    def test_the_tree_and_the_work_show_what_runs_and_what_waits(self):
        lines = self.hear("do guard", "do guard(gate)", "tree", "work", "cancel 1", "list")
        self.assertEqual(lines[2:6], ["boss", "  head (you)", "    R1: guard", "    R2"])
        self.assertEqual(lines[6], "guard at priority 0 for head: R1")
        self.assertRegex(lines[7], r"^guard\(gate\) at priority 0 for head waits: .*busy")
        self.assertRegex(lines[8], "^#1 guard cancelled")
        self.assertEqual(lines[9:], ["#2 you want guard(gate)"])

    def test_why_names_what_displaced_the_work(self):
        lines = self.hear("do guard", "do guard(gate) --priority 1", "why guard")
        self.assertIn("R1 was told to stop: displaced by guard(gate)", lines)

    def test_a_shared_member_stands_once(self):
        mission = "agents: {a: {members: [c]}, b: {members: [c]}, c: {members: [d]}, d: {}}"
        self.assertEqual(
            self.hear("tree", mission=mission, agent="d"),
            ["a", "  c", "    d (you)", "b", "  c (as above)"],
        )

    def test_an_instruction_is_accepted_served_and_finished(self):
        commands = (
            "offer lift",
            "run",
            "accept 1",
            "do sweep --serves 1",
            "wait 2",
            "finish 1 kg(3)",
        )
        lines = self.hear(*commands, "why lift", "why sweep", mission=ORDERS)
        self.assertEqual(lines[0], "#1 boss tells you to do lift(box) at priority 2")
        self.assertIn("boss had its report, done", lines)
        self.assertIn(
            "head wanted it at priority 2, for its role console, to serve an instruction", lines
        )

    def test_an_instruction_is_refused_failed_or_stopped(self):
        cancelled = ORDERS + "  - {at: 2s, agent: boss, cancel: lift}\n"
        for commands, expected in [
            (["refuse 1 it's too heavy"], "head heard refused from console: it's too heavy"),
            (["fail 1 dropped"], "boss had its report, failed: dropped"),
            (["run", "stopped 1"], "head ended its part, cancelled"),
        ]:
            lines = self.hear("offer lift", "run", *commands, "why lift", mission=cancelled)
            self.assertIn(expected, lines)

    def test_a_quoted_price_wins_the_task(self):
        mission = TEAM + "script: [{at: 1s, agent: head, do: sweep}]"
        lines = self.hear(
            "offer sweep --price ask", "run", "quote 1 1.5", mission=mission, agent="R1"
        )
        self.assertEqual(lines[0], "#1 head asks your price for sweep at priority 0")
        self.assertEqual(lines[1], "#2 head tells you to do sweep at priority 0")

    def test_messages_and_membership(self):
        lines = self.hear(
            'send head hello("a --b")', "send R1 hi", "leave boss", "tree", "join boss"
        )
        self.assertEqual(lines[0], 'head says hello("a --b")')
        self.assertRegex(lines[1], "^hi was not delivered to R1: ")
        self.assertEqual(lines[2:4], ["boss", "head (you)"])

    def test_a_coalition_is_formed_used_and_dissolved(self):
        lines = self.hear(
            "run 1s",
            "form sweep --team 2..all --group pair",
            "do sweep --actuator pair",
            "wait 1",
            "dissolve pair",
            "actuators sweep",
        )
        self.assertEqual(lines[:3], ["formed pair", "#1 sweep", "#1 sweep done by R1, R2"])
        self.assertEqual(
            lines[3:], ["R1 offers guard, sweep; idle, price 9", "R2 offers sweep; idle, price 4"]
        )

    def test_step_stops_at_each_thing_that_happens_and_run_keeps_time(self):
        mission = TEAM + "script: [{at: 5s, agent: head, do: sweep}]"
        self.assertEqual(self.hear("step", story="on", mission=mission)[-1], "R2 started sweep")
        lines = self.hear("step", "step", "step", story="on", mission=mission)
        self.assertEqual(lines[-2:], ["R2 finished sweep", "nothing is left to happen"])
        self.assertEqual(self.hear("run 4.9s", "work", mission=mission), ["there is no work"])
        self.assertRegex(self.hear("run", mission=TEAM + "until: 1m")[0], "time is up")

    def test_only_the_latest_work_is_remembered(self):
        lines = self.hear(
            *[f"do nothing({n})" for n in range(1001)], "why nothing(0)", "why nothing(1)"
        )
        self.assertIn("nobody has lately wanted nothing(0)", lines)
        self.assertIn("nothing(1)", lines)

    def test_a_crash_shows_in_the_tree_and_ends_a_console_on_that_host(self):
        mission = TEAM + "script: [{at: 1s, crash: R1}]"
        self.assertNotIn("    R1: guard", self.hear("do guard", "run 2s", "tree", mission=mission))
        done = self.console("run 2s\ntree", mission, "R1")
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot go on as R1", done.errors[0])

    def test_an_adapters_method_can_be_called(self):
        self.assertEqual(self.hear("call hello"), ["agent: head", "role: console", "format: 1"])
        self.write("team.plans", "what is this")
        self.assertRegex(self.console("call lead --plans @team.plans").errors[0], "plans:1:1: exp")

    def test_escapes_in_names_values_and_reasons_stay_text(self):
        name = "x\x1b]0;owned\x07\x9b"
        mission = r"""
            agents:
              "x\e]0;owned\a\x9b":
                members: ["y\e[2J"]
              "y\e[2J":
                facts: {note: "\e[31m"}
                actions: {go: {takes: 1s}}
        """
        lines = self.hear(
            "tree",
            "ask note --sources",
            "do go",
            "work",
            "wait 1",
            "why go",
            "actuators",
            mission=mission,
            agent=name,
            story="on",
        )
        self.assertEqual(lines[0], r"x\u001b]0;owned\u0007\u009b (you)")
        self.assertNotRegex("".join(lines), "[\x00-\x1f\x7f-\x9f]")
        self.assertEqual(
            self.console("\x1b[2J").errors[0][:38], r'<stdin>:1: unknown command "\u001b[2J"'
        )

    def test_a_script_works_as_people_save_it(self):
        done = self.console('\ufeff# é\r\n# old\r  tell name = "Zoë 機"\r\nask\tname'.encode())
        self.assertEqual((done.returncode, done.lines), (0, ['name = "Zoë 機"']))

    def test_the_first_mistake_is_placed_and_ends_the_script(self):
        for line, cause in [
            (b"fly", 'unknown command "fly"'),
            (b"ask", "usage: ask CONDITION"),
            (b"tree now", "usage: tree"),
            (b"ask water(", "`condition`: at byte"),
            (b"do sweep --fast", "unknown option --fast; it takes --priority"),
            (b"do sweep --priority high", "`priority`"),
            (b"form sweep --team 3..2", "`team`"),
            (b"finish 7", '"7" is not the number of an instruction'),
            (b"run soon", "expected a time"),
            (b"call dance", 'unknown method "dance"'),
            (b"ask \xff", "must be UTF-8"),
            (b"ask a\0b", "no NUL"),
            (b"ask " + b"a" * (1 << 20), "at most 1 MiB"),
        ]:
            with self.subTest(cause):
                done = self.console(b"ask water\n" + line + b"\nask water\n")
                self.assertEqual((done.returncode, done.lines), (2, ["water = 65"]))
                self.assertRegex(done.errors[0], "^<stdin>:2: .*" + re.escape(cause))

    def test_an_error_does_not_name_the_method_behind_the_command(self):
        self.assertEqual(
            self.console("do sweep(?x)").errors,
            ["<stdin>:1: a task cannot have a variable in it: sweep(?x)"],
        )

    def test_exit_leaves(self):
        self.assertEqual(self.hear("exit", "ask water"), [])

    def test_a_crashed_member_keeps_its_place_in_the_tree(self):
        mission = TEAM + "script: [{at: 1s, crash: R1}]\n"
        self.assertEqual(
            self.hear("do guard", "run 2s", "tree", "work", mission=mission),
            [
                "#1 guard",
                "boss",
                "  head (you)",
                "    R2",
                "    R1 (no word from it)",
                "guard at priority 0 for head is being placed, or its holder is out of contact",
            ],
        )
        done = self.console("run 2s", mission=mission, agent="R1")
        self.assertEqual(done.returncode, 1)
        self.assertIn("its host has crashed", done.errors[0])

    def test_bad_usage(self):
        self.assertIn('did you mean "head"', self.console("", agent="haed").errors[0])
        for arguments, cause in [([], "--as AGENT"), (["--as", "head", "--attach"], "`hosts`")]:
            done = self.ckit("console", "mission.yaml", *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.errors[0])


class Docs(Case):
    page = (ROOT / "docs/console.md").read_text("utf-8")

    def test_the_table_has_every_command_and_option(self):
        rows = re.findall(r"^\| `(\w+)[^`]*` \|([^|]*)\|", self.page, re.M)
        self.write("mission.yaml", TEAM)
        script = "".join(f"help {name}\n" for name, _ in rows)
        every, each = (
            self.ckit("console", "mission.yaml", "--as", "head", input=text)
            for text in ("help", script)
        )
        self.assertEqual([name for name, _ in rows], [line.split()[0] for line in every.lines])
        self.assertEqual(
            [re.findall(r"--[\w-]+", cell) for _, cell in rows if "--" in cell],
            [line.split()[1:] for line in each.lines if line.startswith("options:")],
        )
