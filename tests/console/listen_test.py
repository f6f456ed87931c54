"""`planner: {listen: URL}`, with the Python module at the other end."""

import re
import signal
import socket
import sys

from harness import CKIT, MODULES, PATIENCE, Case, address

PLANNER = """
    import ckit
    print(ckit.AGENT, ckit.ask("water").value(), ckit.wait(ckit.act("sweep")).outcome, flush=True)
"""
WORKER = """
    import ckit
    ckit.offer("lift")
    print("holding", ckit.next().task, flush=True)
    ckit.next()
"""


class Listen(Case):
    def plan(self, url, more="", limit="2m"):
        self.url = url
        self.ckit("keygen", "team.pem")
        self.write(
            "mission.yaml",
            f"""
            key: team.pem
            agents:
              head:
                members: [R1]
                planner: {{listen: "{url}", think_limit: {limit}}}
              R1: {{facts: {{water: 40}}, actions: {{sweep: {{takes: 50ms}}}}}}
            {more}
            """,
        )

    def launch(self, scheme, more=""):
        self.plan("unix://planner.sock" if scheme == "unix" else f"{scheme}://{address()}", more)
        kit = self.start(CKIT, "run", "mission.yaml", "--realtime", "--trace", "/dev/stdout")
        kit.expect('"event":"role".*"R1"|"R1".*"event":"role"')
        return kit

    def connect(self, program, key="team.pem"):
        self.write("planner.py", program)
        environment = dict(CKIT_URL=self.url, CKIT_KEY=key, PYTHONPATH=str(MODULES))
        return self.start(sys.executable, "-B", "planner.py", **environment)

    def test_a_planner_leads_over_each_kind_of_socket_and_can_come_again(self):
        for scheme in "tcp", "unix", "tls":
            kit = self.launch(scheme)
            for _ in range(2):
                self.connect(PLANNER).expect("^head 40 done$")
                kit.expect('"role_gone"')
            self.assertEqual(kit.end(signal.SIGTERM), 0)

    def test_threads_share_an_encrypted_connection(self):
        self.launch("tls")
        program = """
            import ckit, threading
            ckit.watch("count = 200")
            ckit.next()
            reader = threading.Thread(target=lambda: print(ckit.next().added[0].value, flush=True))
            reader.start()
            for n in range(201):
                ckit.update({"count": n, "padding": "x" * 20000})
            reader.join()
        """
        self.connect(program).expect("^200$")

    def test_a_simulation_keeps_in_step_with_it(self):
        self.plan(f"tls://{address()}")
        kit = self.start(CKIT, "run", "mission.yaml", "--check")
        kit.expect("waits for the planner of head to connect to " + re.escape(self.url))
        planner = self.connect(PLANNER + "    ckit.sleep(3600)\n    ckit.act('sweep')")
        planner.expect("^head 40 done$")
        kit.expect(r"^ +3600\.1s .*sweep")
        self.assertEqual([planner.end(), kit.end()], [0, 0])

    def test_a_simulation_does_not_wait_for_ever(self):
        self.plan(f"tcp://{address()}", limit="10ms")
        self.assertIn("it did not connect", self.ckit("run", "mission.yaml").errors[-1])

    def test_one_planner_at_a_time_whose_work_is_lost_with_it(self):
        kit = self.launch("tcp", "script: [{at: 0, agent: head, do: lift(box)}]")
        first = self.connect(WORKER)
        first.expect(r"holding lift\(box\)")
        self.connect(WORKER).expect("ckit.Error: the agent has its planner already")
        first.end(signal.SIGKILL)
        kit.expect('"outcome":"lost"')
        second = self.connect(WORKER)
        second.expect(r"holding lift\(box\)")
        self.assertEqual([kit.end(signal.SIGTERM), second.end()], [0, 0])

    def dial(self, data):
        host, port = self.url.split("//")[1].split(":")
        with socket.create_connection((host, int(port)), PATIENCE) as connection:
            connection.sendall(data)
            try:
                self.assertNotIn(b"result", connection.makefile("rb").read())
            except ConnectionResetError:
                pass

    def test_without_the_key_nothing_is_learned_or_changed(self):
        kit = self.launch("tls")
        self.ckit("keygen", "other.pem")
        self.connect(PLANNER, "other.pem").expect("CERTIFICATE_VERIFY_FAILED")
        self.dial(b'{"id":1,"method":"tell","params":{"fact":"forged"}}\n')
        self.connect("import ckit; print(ckit.ask('forged').holds)").expect("^False$")
        self.assertEqual(kit.end(signal.SIGTERM), 0)

    def test_a_browsers_request_is_not_taken_for_calls(self):
        kit = self.launch("tcp")
        self.dial(b'POST / HTTP/1.1\r\n\r\n{"id":1,"method":"hello"}\n')
        kit.expect("it did not begin with a call")

    def test_plain_beyond_loopback_is_refused_by_the_check(self):
        self.plan("tcp://192.0.2.1:7500")
        done = self.ckit("check", "mission.yaml")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.errors[0], r"^mission.yaml:6:\d+: .*insecure")
