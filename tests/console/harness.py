"""Runs the `ckit` command, which is named by $CKIT, in a scratch folder."""

import itertools
import os
import queue
import re
import subprocess
import tempfile
import textwrap
import threading
import unittest
from pathlib import Path

CKIT = os.environ["CKIT"]
ROOT = Path(__file__).resolve().parents[2]
MODULES = ROOT / "adapters/planners/process/python"
PATIENCE = 120  # seconds, for what should take a moment

_ports = itertools.count(27401)


def address():
    """A loopback address and port that no other process has."""
    pid = os.getpid()
    return f"127.{64 + (pid >> 16 & 63)}.{pid >> 8 & 255}.{pid & 255}:{next(_ports)}"


def untimed(text):
    return [re.sub(r"^ *-?\d+\.\ds  ", "", line) for line in text.splitlines()]


class Process:
    """A program whose lines, from standard output and error together, can be waited for."""

    def __init__(self, command, **options):
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.popen = subprocess.Popen(command, text=True, **pipes, **options)
        self.lines, self.heard = queue.Queue(), []
        threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self):
        with self.popen.stdout as output:
            for line in output:
                self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def say(self, *lines):
        print(*lines, sep="\n", file=self.popen.stdin, flush=True)

    def expect(self, pattern):
        while True:
            try:
                line = self.lines.get(timeout=PATIENCE)
            except queue.Empty:
                line = None
            assert line is not None, "\n".join([f"no {pattern!r} after:", *self.heard[-60:]])
            self.heard.append(line)
            if match := re.search(pattern, line):
                return match

    def end(self, signal=None):
        """Returns its exit status."""
        if signal:
            self.popen.send_signal(signal)
        self.popen.stdin.close()
        return self.popen.wait(PATIENCE)


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        (self.folder / name).write_text(textwrap.dedent(text), "utf-8")

    def ckit(self, *arguments, input=""):
        data = input if isinstance(input, bytes) else textwrap.dedent(input).encode()
        done = subprocess.run(
            [CKIT, *arguments], input=data, cwd=self.folder, capture_output=True, timeout=PATIENCE
        )
        errors = done.stderr.decode().splitlines()
        done.errors = [line for line in errors if "nobody offers" not in line]
        done.lines = untimed(done.stdout.decode())
        return done

    def start(self, *command, **environment):
        process = Process(command, cwd=self.folder, env={**os.environ, **environment})
        self.addCleanup(process.end, 9)
        return process

    def start_host(self, host):
        """Returns once it listens. Its lines are those of its trace."""
        process = self.start(CKIT, "run", "mission.yaml", "--host", host, "--trace", "/dev/stdout")
        process.expect('"event":"agent"')
        return process
