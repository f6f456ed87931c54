"""`ckit ask`, `ckit do` and `ckit console --attach`, against hosts that are real processes."""

import json
import shutil
import signal
import sys

from harness import CKIT, ROOT, Case, address

AGENTS = """
merge: {water: sum}
agents:
  base: {members: [R1, R2], host: hq}
  R1:
    facts: {water: 40}
    actions: {guard: {takes: forever}, spill: {takes: 0, fails: true}}
  R2:
    host: field
    facts: {water: 25}
    actions: {sweep: {takes: 50ms}}
"""


class Visit(Case):
    def plan(self, scheme="tcp", lease="20s", agents=AGENTS):
        urls = {host: f"{scheme}://{address()}" for host in ("hq", "field")}
        if scheme == "unix":
            urls = {host: f"unix://{host}.sock" for host in urls}
        if scheme == "nats":
            urls = dict.fromkeys(urls, urls["hq"])
            host, port = urls["hq"][len("nats://") :].split(":")
            server = shutil.which("nats-server") or "/usr/sbin/nats-server"
            self.start(server, "--addr", host, "--port", port).expect("Server is ready")
        self.ckit("keygen", "team.pem")
        self.write(
            "mission.yaml", f"lease: {lease}\nkey: team.pem\nhosts: {json.dumps(urls)}{agents}"
        )

    def launch(self, *arguments, **options):
        self.plan(*arguments, **options)
        self.hq, self.field = self.start_host("hq"), self.start_host("field")
        self.hq.expect('"contact":"made"')

    def visit(self, command, *arguments):
        done = self.ckit(command, "mission.yaml", *arguments)
        return done.returncode, done.lines

    def attach(self, agent):
        return self.start(CKIT, "console", "mission.yaml", "--as", agent, "--attach")

    def ask_and_do(self, scheme):
        self.launch(scheme)
        self.assertEqual(self.visit("ask", "base", "water"), (0, ["water = 65"]))
        self.assertEqual(self.visit("do", "base", "sweep(hall)"), (0, ["sweep(hall) done by R2"]))
        self.assertEqual([each.end(signal.SIGTERM) for each in (self.hq, self.field)], [0, 0])

    def test_over_tcp(self):
        self.ask_and_do("tcp")

    def test_over_tls(self):
        self.ask_and_do("tls")

    def test_over_a_unix_socket(self):
        self.ask_and_do("unix")

    def test_over_nats(self):
        self.ask_and_do("nats")

    def test_json_and_the_exit_status(self):
        self.launch()
        _, (answer,) = self.visit("ask", "R2", "water < 30", "--json", "--fresh")
        self.assertEqual(json.loads(answer)["facts"], [{"name": "water", "args": [], "value": 25}])
        for task, outcome in ("spill", "failed"), ("fly", "refused"), ("guard", "failed"):
            status, (report,) = self.visit("do", "base", task, "--json", "--timeout", "1s")
            self.assertEqual((status, json.loads(report)["outcome"]), (1, outcome))
        self.assertEqual(self.visit("ask", "base", "water("), (2, []))
        self.assertEqual(self.visit("ask", "nobody", "water"), (2, []))

    def test_the_console_sees_and_explains_every_host(self):
        self.launch()
        long = "é" * 40000  # more than one letter carries
        script = f'do guard\ndo sweep\nwait 2\ntree\nwhy sweep\ntell note = "{long}"\nask note'
        done = self.ckit("console", "mission.yaml", "--as", "base", "--attach", input=script)
        self.assertEqual(
            done.lines[3:6], ["base (you) on hq", "  R1 on hq: guard", "  R2 on field"]
        )
        self.assertLessEqual({"base chose R2 (idle)", "R2 started it"}, set(done.lines))
        self.assertEqual(done.lines[-1].replace('"', ""), f"note = {long}")
        self.hq.expect('"ended".*"guard".*"cancelled"')

    def test_a_person_takes_a_visitors_task(self):
        self.launch()
        person = self.attach("R2")
        person.say("offer lift", "list")
        person.expect("nothing under way")
        visitor = self.start(CKIT, "do", "mission.yaml", "R2", "lift(box)", "--priority", "4")
        person.expect(r"#1 R2 tells you to do lift\(box\) at priority 4")
        person.say("accept 1", "finish 1 kg(3)")
        visitor.expect("^progress: accepted$")
        visitor.expect(r"^lift\(box\) done by R2, with the result kg\(3\)$")
        self.assertEqual([visitor.end(), person.end()], [0, 0])

    def test_the_task_of_a_visitor_that_is_interrupted_or_killed_is_cancelled(self):
        self.launch(lease="2s")
        for number, status in (signal.SIGINT, 1), (signal.SIGKILL, -signal.SIGKILL):
            visitor = self.start(CKIT, "do", "mission.yaml", "R1", "guard")
            self.hq.expect('"event":"action"')
            self.assertEqual(visitor.end(number), status)
            self.hq.expect('"action_ended".*"cancelled"')

    def test_hosts_that_are_down_are_named(self):
        self.plan(lease="2s")
        hq, person = self.start_host("hq"), self.attach("R1")
        person.say("tree")
        person.expect("this leaves out the host field: it does not answer")
        person.expect(r"R1 \(you\) on hq")
        hq.end(signal.SIGKILL)
        person.expect("cannot reach R1 on the host hq: contact with it was lost")
        self.assertEqual(person.end(), 1)

    def test_a_host_stops_cleanly_with_a_visitor_at_work(self):
        self.launch(lease="2s")
        visitor = self.start(CKIT, "do", "mission.yaml", "R1", "guard")
        self.hq.expect('"event":"action"')
        self.assertEqual([self.hq.end(signal.SIGTERM), visitor.end()], [0, 1])

    def test_a_visitor_with_another_key_gets_nothing(self):
        self.plan("tls", lease="2s")
        hq = self.start_host("hq")
        (self.folder / "team.pem").unlink()
        self.ckit("keygen", "team.pem")
        done = self.ckit("ask", "mission.yaml", "R1", "water")
        self.assertEqual((done.returncode, done.lines), (1, []))
        self.assertIn("the same key", done.errors[-1])
        self.assertEqual(hq.end(signal.SIGTERM), 0)

    def test_the_example_driver_stops_by_itself_when_its_kit_hangs(self):
        driver = [sys.executable, "-B", str(ROOT / "examples/driver/driver.py")]
        agents = f"""
agents:
  base: {{host: hq, members: [rover], goals: [do: drive(1000)]}}
  rover: {{host: field, planner: {{run: {json.dumps(driver)}}}}}
"""
        self.launch(lease="2s", agents=agents)
        self.field.expect(r'"speed\(rover\)".*"value":2')
        self.assertNotIn("watchdog", "".join(self.field.heard))
        self.field.popen.send_signal(signal.SIGSTOP)
        self.field.expect("the watchdog has cut the rover's power")
