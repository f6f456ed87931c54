"""The pages on the protocol and on Python say what really happens."""

import re
import unittest

from calls_test import call, converse
from harness import ROOT, play

PROTOCOL, PYTHON = (ROOT / "docs" / page for page in ("protocol.md", "python.md"))
KITS_ID = re.compile(r'(?<!"2.0",)"id":\d+')


def blocks(page):
    return re.findall(r"^```(\w+) by=[^\n]*\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


class Docs(unittest.TestCase):
    def test_each_program_prints_what_follows_it_in_the_mission_above_it(self):
        latest, played = {}, 0
        for language, text in blocks(PYTHON):
            latest[language] = text
            if language == "text":
                self.assertEqual(play(latest["yaml"], latest["python"]).log, text.splitlines())
                played += 1
        self.assertEqual(played, PYTHON.read_text("utf-8").count("```python"))

    def test_the_conversation(self):
        (_, mission), (_, talk), *_ = blocks(PROTOCOL)
        planner = f"""
            import sys
            for line in {re.findall("^> (.*)", talk, re.M)}:
                print(line, flush=True)
                print(">", line, file=sys.stderr)
                print("<", input(), file=sys.stderr)
        """
        heard = "".join(line + "\n" for line in play(mission, planner).log)
        self.assertEqual(KITS_ID.sub("", heard), KITS_ID.sub("", talk))

    def test_the_table_has_every_method_and_parameter(self):
        table = PROTOCOL.read_text("utf-8").split("## Methods")[1].split("###")[0]
        rows = re.findall(r"^\| `(\w+)` \|([^|]*\|[^|]*)\|", table, re.M)
        replies, _ = converse([call("nothing")] + [call(name, nothing=1) for name, _ in rows])
        methods, *parameters = [each["error"]["message"].split("are:")[1] for each in replies]
        elsewhere = re.findall(r"`(\w+)`", re.search(r"^- (.*) are for \[", table, re.M)[1])
        self.assertCountEqual([name for name, _ in rows] + elsewhere, methods.split())
        for (name, cells), known in zip(rows, parameters):
            self.assertCountEqual(re.findall(r"`(\w+)`", cells), known.split(), name)
