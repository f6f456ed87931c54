"""A mission of format 1 loads whole and means the same, and its trace is still written and read."""
import contextlib
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from trace_sample import FOLDER, TRACE, ckit, differences, fields, play

RECORDED = TRACE.read_text().splitlines()

# As the first release's headers would have it.
PLUGIN = """
static void loop(void *client, const char *const *arguments) {}
const struct { unsigned version; void *loop, *table, *client; } ckit_plugin_entry = {1, loop};
"""


@contextlib.contextmanager
def copy(name="mission.yaml", old="", new=""):
    """The sample's folder, with a change to one file."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
        text = Path(folder, name).read_text()
        assert old in text
        Path(folder, name).write_text(text.replace(old, new, 1))
        yield Path(folder)


def check_hosts(old="", new=""):
    with copy("hosts.yaml", old, new) as folder:
        build = [os.environ.get("CC", "cc"), "-shared", "-fPIC", "-xc", "-", "-o", "plugin.so"]
        subprocess.run(build, input=PLUGIN, text=True, cwd=folder, check=True)
        done = ckit("check", "hosts.yaml", folder=folder)
        return done.stdout + done.stderr


def view(old="", new=""):
    """The complaints of `ckit view`, and how many events its page has."""
    with copy(TRACE.name, old, new) as folder:
        done = ckit("view", TRACE.name, "-o", "page.html", folder=folder)
        page = (folder / "page.html").read_text() if done.returncode == 0 else ""
        return done.stderr, page.count('{"t":')


class Samples(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.lines, cls.errors = play()

    def test_the_mission_means_the_same(self):
        self.assertEqual(self.errors, "")
        self.assertEqual(differences(RECORDED, self.lines), [])

    def test_another_meaning_is_noticed(self):
        for old, new in ("water: sum", "water: max"), ("lift: 2", "lift: 1"):
            with self.subTest(new), copy(old=old, new=new) as folder:
                lines, errors = play(folder)
                self.assertEqual(errors, "")
                self.assertNotEqual(differences(RECORDED, lines), [])

    def test_the_keys_for_real_hosts_load(self):
        self.assertEqual(check_hosts(), "4 agents, no errors\n")

    def test_a_key_that_is_not_known_is_noticed(self):
        self.assertIn('"prefixes"', check_hosts("prefix:", "prefixes:"))

    def test_every_field_of_the_trace_is_still_written(self):
        self.assertEqual(fields(RECORDED) - fields(self.lines), set())
        self.assertEqual(self.lines[0], RECORDED[0])

    def test_a_field_with_another_name_is_noticed(self):
        renamed = [line.replace('"displaces":', '"stops":') for line in self.lines]
        self.assertEqual(
            fields(RECORDED) - fields(renamed), {"choice.candidates[].displaces: number"}
        )

    def test_the_trace_is_read_whole(self):
        self.assertEqual(view(), ("", len(RECORDED)))

    def test_a_format_that_is_not_read_is_noticed(self):
        self.assertIn("format", view('"format":1', '"format":2')[0])
