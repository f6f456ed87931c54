"""The console on a pseudo-terminal, whose screen is read as a person would see it."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
from pathlib import Path

import pyte
from harness import CKIT, PATIENCE, ROOT, Case, address

COLUMNS = 100
COALITION = ROOT / "examples/coalition/mission.yaml"
UP, LEFT, CONTROL_C, CONTROL_D, CONTROL_U = "\x1b[A", "\x1b[D", "\x03", "\x04", "\x15"


class Terminal:
    def __init__(self, case, *arguments):
        self.screen = pyte.Screen(COLUMNS, 200)
        self.stream = pyte.ByteStream(self.screen)
        self.outside, self.inside = os.openpty()
        fcntl.ioctl(self.inside, termios.TIOCSWINSZ, struct.pack("4H", 200, COLUMNS, 0, 0))
        self.modes = self.read_modes()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", CKIT, "console", *arguments],
            cwd=case.folder,
            env={**os.environ, "TERM": "xterm", "HOME": str(case.folder), "LC_ALL": "C"},
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.inside),
        )
        case.addCleanup(self.close)
        self.expect("> ?$")

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.outside)
        os.close(self.inside)

    def read_modes(self):
        return termios.tcgetattr(self.inside), fcntl.fcntl(self.inside, fcntl.F_GETFL)

    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip()

    def expect(self, pattern):
        while not re.search(pattern, self.text()):
            ready, _, _ = select.select([self.outside], [], [], PATIENCE)
            assert ready, f"no {pattern!r} on the screen:\n{self.text()}"
            self.stream.feed(os.read(self.outside, 1 << 16))

    def type(self, keys, then=""):
        os.write(self.outside, keys.encode())
        self.expect(then)

    def enter(self, line, then=""):
        """Waits for the pattern, and for the next prompt after it."""
        self.type(line + "\r", rf"{re.escape(line)}\n(?s:.*){then}(?s:.*)>$")

    def end(self):
        """It must end well, and leave the terminal as it found it."""
        assert self.process.wait(PATIENCE) == 0
        assert self.read_modes() == self.modes


class Person(Case):
    def pursue(self, mission, agent, target, pursuers):
        terminal = Terminal(self, mission, "--as", agent)
        terminal.enter("watch target(?t)", r"#1 target\(\?t\): no")
        terminal.enter("run", rf"#1 target\(\?t\): \+target\({target}\)")
        terminal.enter("cancel pursue", rf"gave up pursue\({target}\), cancelled")
        terminal.enter(f"do pursue({target}) --priority 3", rf"#2 pursue\({target}\)")
        terminal.enter(
            "wait 2", rf"captured {target}(?s:.*)#2 pursue\({target}\) done by {pursuers}"
        )
        terminal.type(CONTROL_D)
        terminal.end()

    def test_sees_the_target_orders_the_pursuit_and_gets_its_report(self):
        self.pursue(COALITION, "coalition", "intruder", "rover1, rover2")

    def test_does_the_same_as_C1_of_the_papers_scenario(self):
        data = os.environ.get("CKIT_TEST_DATA")
        if not data:
            self.assertNotIn("CI", os.environ, "CKIT_TEST_DATA must be set when CI is")
            self.skipTest("it needs CKIT_TEST_DATA")
        self.pursue(Path(data, "missions/coalition-inner.yaml"), "C1", "t1", "G1, G2")

    def test_completes_commands_names_and_options(self):
        terminal = Terminal(self, COALITION, "--as", "coalition")
        terminal.type("des\tpu\t(ya\t) --pri\t2", r"> desire pursue\(yard\) --priority 2$")
        terminal.type(CONTROL_U + "send rov\t\t", r"\nrover1  rover2\n.*> send rover$")

    def test_edits_survives_mistakes_and_recalls_lines_next_time(self):
        terminal = Terminal(self, COALITION, "--as", "air")
        terminal.enter("fly", 'unknown command "fly"')
        terminal.type("never sent", "> never sent$")
        terminal.type(CONTROL_C, r"never sent.*\nair 0.0s>$")
        terminal.type('tell name = "Zo"' + LEFT + "ë\r", r"air 0.1s>$")
        terminal.enter("ask name", "name = Zoë")
        terminal.process.send_signal(signal.SIGTERM)
        terminal.end()
        Terminal(self, COALITION, "--as", "air").type(UP + UP, '> tell name = "Zoë"$')

    def test_interrupts_a_long_run(self):
        terminal = Terminal(self, COALITION, "--as", "air")
        terminal.type("run 100000h\r", "captured intruder")
        terminal.type(CONTROL_C, r"\nair [\d.]+s>$")
        terminal.enter("tree", r"air \(you\)")

    def test_a_report_does_not_break_the_line_that_is_being_typed(self):
        self.write(
            "mission.yaml", f"lease: 20s\nhosts: {{a: 'tcp://{address()}'}}\nagents: {{a: {{}}}}"
        )
        self.start_host("a")
        terminal = Terminal(self, "mission.yaml", "--as", "a", "--attach")
        terminal.enter("offer lift")
        line = "tell " + "x" * COLUMNS + " = 12"
        terminal.type(line + LEFT, "= 12$")
        self.start(CKIT, "do", "mission.yaml", "a", "lift(box)")
        rows = rf"\na> {line[:COLUMNS - 3]}\n{line[COLUMNS - 3:]}$"
        terminal.expect(
            r"offer lift\n +[\d.]+s  #1 a tells you to do lift\(box\) at priority 0" + rows
        )
        terminal.type("3\r", r"= 132\na>$")
        terminal.type("quit\r")
        terminal.end()
