"""Limits that only a running mission can pass. What passed one fails, and the rest goes on."""

import json
import os
import re
import socket
import subprocess

from harness import CKIT, PATIENCE, Case, address
from input_test import numbered


class Running(Case):
    def story(self, mission, *options):
        self.write("m.yaml", mission)
        done = self.ckit("run", "m.yaml", *options)
        self.assertEqual(done.returncode, 0, done.errors)
        return "\n".join(done.lines + done.errors)

    def test_the_branches_of_each(self):
        def outcome(count):
            items = numbered("#", count, ", ")
            self.write("p", f"plan job\neach ?i in [{items}]\nleader: tell seen(?i)\nend\nend\n")
            return self.story("agents: {A: {teamwork: {plans: p}, goals: [{do: job}]}}")

        self.assertRegex(outcome(1000), "A finished job")
        self.assertRegex(outcome(1001), "job.* failed.*1000")

    def test_open_proposals(self):
        self.write("r", "recipe job\n")
        story = self.story(
            "agents:\n A: {agreements: {with: B, recipes: r}, goals: [%s]}\n B: {}"
            % numbered('{do: "propose(introduce(job#))"},', 65),
            "--until=1s",
        )
        self.assertEqual(set(re.findall(r"job(\d+).*too many proposals", story)), {"64"})

    def test_the_parts_of_an_agentspeak_term(self):
        self.write(
            "a.asl",
            """
            !g. +!g <- !grow(a, 22). -!g[error_msg(M)] <- .print(M).
            +!grow(T, 0) <- +p(T).
            +!grow(T, N) <- !grow(f(T, T), N - 1).
            """,
        )
        self.assertIn("4000000 parts", self.story("agents: {A: {planner: {agentspeak: a.asl}}}"))

    def test_numbers_in_the_protocol(self):
        calls = [
            ("offer", {"task": "dig", "slots": 10**6}),
            ("offer", {"task": "dig", "slots": 10**6 + 1}),
            ("act", {"task": "dig", "priority": 10**9 + 1}),
            ("form", {"task": "dig", "team": 10**6 + 1}),
        ]
        lines = [json.dumps({"id": 1, "method": m, "params": params}) for m, params in calls]
        self.write("calls", "\n".join(lines) + "\n")
        self.story("agents: {A: {planner: {run: [sh, -c, 'cat calls; head -n 4 >replies']}}}")
        replies = [json.loads(line) for line in (self.folder / "replies").read_text().splitlines()]
        self.assertIn("result", replies[0])
        for reply, name in zip(replies[1:], ("slots", "priority", "team"), strict=True):
            self.assertRegex(reply["error"]["message"], f"{name}.*1000000")

    def test_replies_that_a_planner_on_a_socket_leaves_unread(self):
        host, port = address().split(":")
        fact = "x" * 10**6
        self.write(
            "m.yaml",
            f"agents: {{A: {{facts: {{p: {fact}}}, planner: {{listen: 'tcp://{host}:{port}'}}}}}}",
        )
        kit = self.start(CKIT, "run", "m.yaml", "--realtime", "--trace", "/dev/stdout")
        kit.expect('"event":"fact"')
        with socket.create_connection((host, int(port)), PATIENCE) as planner:
            planner.sendall(b'{"id":1,"method":"ask","params":{"condition":"p"}}\n' * 40)
            kit.expect("stopped reading")

    def test_a_map_that_is_too_large_to_draw(self):
        def area(cells):
            self.write("g", f"type octile\nheight 1\nwidth {cells}\nmap\n{'.' * cells}\n")
            vertices = numbered("#", cells, ",")
            self.story(f"world: {{map: g, areas: {{a: [{vertices}]}}}}\nagents: {{}}", "--trace=t")
            return (self.folder / "t").read_text()

        self.assertIn("49999", area(50000))
        self.assertNotIn("49999", area(50001))

    def test_the_depth_of_the_consoles_tree(self):
        chain = "".join(f"  A{n}: {{members: [A{n + 1}]}}\n" for n in range(66))
        self.write("m.yaml", f"agents:\n{chain}  A66: {{}}\n")
        lines = self.ckit("console", "m.yaml", "--as", "A0", input="tree\n").lines
        self.assertRegex(lines[-1], r"A64 .*\(its members are left out\)")

    def test_the_remarks_on_one_piece_of_work(self):
        self.write(
            "m.yaml", "agents: {A: {actions: {dig: {fails: true}}, goals: [{do: dig, retry: 1s}]}}"
        )
        short, long = (
            self.ckit("console", "m.yaml", "--as", "A", input=f"run {time}\nwhy dig\n").stdout
            for time in ("100s", "200s")
        )
        explained = [text.decode().split("\ndig")[-1].splitlines() for text in (short, long)]
        self.assertEqual(len(explained[0]), len(explained[1]))
        self.assertGreaterEqual(len(explained[0]), 64)

    def test_the_consoles_history(self):
        self.write("m.yaml", "agents: {A: {}}")
        self.write(".ckit_history", "_HiStOrY_V2_\n" + numbered("line#\n", 1000, ""))
        keyboard, terminal = os.openpty()
        os.write(keyboard, b"exit\n")
        subprocess.run(
            [CKIT, "console", "m.yaml", "--as", "A"],
            stdin=terminal,
            stdout=terminal,
            cwd=self.folder,
            env={**os.environ, "HOME": str(self.folder), "TERM": "dumb"},
            timeout=PATIENCE,
            check=True,
        )
        os.close(keyboard)
        os.close(terminal)
        _, *lines = (self.folder / ".ckit_history").read_text().split()
        self.assertEqual((len(lines), lines[0], lines[-1]), (1000, "line1", "exit"))

    def test_connections_to_the_inspector(self):
        self.write("t", '{"t":0,"event":"begin","format":1}\n')
        found = self.start(CKIT, "view", "t", BROWSER="").expect(r"http://(.*):(\d+)(/\S*)")

        def request():
            reader = socket.create_connection((found[1], int(found[2])), PATIENCE)
            self.addCleanup(reader.close)
            reader.sendall(f"HEAD {found[3]} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            return reader

        served = [request() for _ in range(64)]
        for reader in served:
            self.assertRegex(reader.recv(4096), b"^HTTP/1.1 ")
        late = request()
        for reader in served:
            reader.close()
        self.assertRegex(late.recv(4096), b"^HTTP/1.1 ")
