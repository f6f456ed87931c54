"""Runs the real command, whose path is the test program's first argument."""

import pathlib
import re
import subprocess
import sys
import unittest

CKIT = sys.argv.pop(1)
ROOT = pathlib.Path(__file__).resolve().parents[2]


def ckit(*arguments, typed=None):
    return subprocess.run([CKIT, *arguments], input=typed, capture_output=True, text=True, cwd=ROOT)


def replay(page):
    """Pipes in the console session that a page of the docs shows."""
    text = (ROOT / "docs" / page).read_text()
    command, lines = re.search(r"^\$ ckit (console .*)\n((?:> .*\n)+)", text, re.M).groups()
    return ckit(*command.split(), typed=re.sub(r"(?m)^> ", "", lines))


class CommandTest(unittest.TestCase):
    def assert_story(self, result, *parts):
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        rest = result.stdout
        for part in parts:
            self.assertIn(part, rest, result.stdout)
            rest = rest.split(part, 1)[1]
