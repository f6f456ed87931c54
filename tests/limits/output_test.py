"""Whatever `ckit` writes, a full disk or a closed pipe is an error message and status 1."""

import os
import resource
import subprocess

from harness import CKIT, PATIENCE, Case

MISSION = """
agents:
  crew: {members: [R1, R2], goals: [{do: dig}]}
  R1..R2: {actions: {dig: {takes: 10ms}}}
"""
DOMAIN = "(define (domain d) (:predicates (lit)) (:action light :parameters () :effect (lit)))"
PROBLEM = "(define (problem p) (:domain d) (:init) (:goal (lit)))"

PRINTERS = [
    "--help",
    "--version",
    "run --help",
    "run m.yaml",
    "run m.yaml --json",
    "run m.yaml --realtime",
    "check m.yaml",
    "check m.yaml --graph",
    "compare m.yaml --until 1s",
    "compare m.yaml --until 1s --json",
    "console m.yaml --as crew",
    "plan d.pddl p.pddl",
]
SAVERS = [
    "run m.yaml --trace",
    "run m.yaml --realtime --trace",
    "compare m.yaml --until 1s --plots",
    "view t.jsonl -o",
]


def allow_small_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Output(Case):
    def setUp(self):
        super().setUp()
        self.write("m.yaml", MISSION)
        self.write("d.pddl", DOMAIN)
        self.write("p.pddl", PROBLEM)
        self.write("t.jsonl", '{"t":0,"event":"begin","format":1}\n')
        reading, self.closed_pipe = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, self.closed_pipe)

    def assert_fails(self, command, complaint, stdout=subprocess.DEVNULL, **options):
        with self.subTest(command):
            done = subprocess.run(
                [CKIT, *command.split()],
                input="tree\n",
                stdout=stdout,
                stderr=subprocess.PIPE,
                text=True,
                cwd=self.folder,
                timeout=PATIENCE,
                **options,
            )
            self.assertRegex(done.stderr, rf"\Ackit: cannot {complaint}\n\Z")
            self.assertEqual(done.returncode, 1)

    def test_printing_to_a_full_disk(self):
        with open("/dev/full", "w") as full:
            for command in PRINTERS:
                self.assert_fails(command, "write standard output: No space left on device", full)

    def test_printing_to_a_closed_pipe(self):
        for command in PRINTERS:
            self.assert_fails(command, "write standard output: Broken pipe", self.closed_pipe)

    def test_saving_to_a_full_disk(self):
        for command in SAVERS:
            self.assert_fails(f"{command} /dev/full", "write /dev/full: No space left on device")

    def test_saving_to_a_closed_pipe(self):
        path = f"/dev/fd/{self.closed_pipe}"
        for command in SAVERS:
            self.assert_fails(
                f"{command} {path}", f"write {path}: Broken pipe", pass_fds=[self.closed_pipe]
            )

    def test_a_disk_that_fills_half_way(self):
        for number, command in enumerate([*SAVERS, "keygen"]):
            self.assert_fails(
                f"{command} out{number}", ".*: [Ff]ile too large", preexec_fn=allow_small_files
            )
        self.assertFalse((self.folder / f"out{len(SAVERS)}").exists(), "half a key is left")

    def test_a_run_with_no_end_stops_when_its_story_has_nowhere_to_go(self):
        self.write(
            "m.yaml", "agents: {A: {actions: {dig: {fails: true}}, goals: [{do: dig, retry: 1ms}]}}"
        )
        for command in ("run m.yaml", "run m.yaml --realtime"):
            self.assert_fails(command, "write standard output: Broken pipe", self.closed_pipe)
