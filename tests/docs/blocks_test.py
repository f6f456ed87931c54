"""The code, commands and output in the README and the docs are true. Pages may be named."""

import os
import re
import sys
import tempfile
import unittest
from pathlib import Path

from pages import Block, blocks, manual, spans
from player import ROOT, Player

os.chdir(ROOT)
PAGES = [Path(name) for name in sys.argv[1:]] or manual()


def options(text):
    return set(re.findall(r"--[a-z]+", text))


class Blocks(unittest.TestCase):
    def player(self):
        return Player(Path(self.enterContext(tempfile.TemporaryDirectory())))

    def test_each_page_plays(self):
        for page in PAGES:
            player = self.player()
            for block in blocks(page):
                with self.subTest(f"{page}:{block.line}"):
                    player.play(block)

    def test_commands_in_the_text_have_real_options(self):
        parts = re.split(r"(?m)^ckit (?=\w)", self.player().shell("ckit --help"))[1:]
        taken = {part.split()[0]: options(part) for part in parts}
        for page in PAGES:
            for line, span in spans(page):
                if span.type == "code_inline" and (used := re.match(r"ckit (\w+)", span.content)):
                    self.assertIn(used[1], taken, f"{page}:{line}")
                    self.assertLessEqual(options(span.content), taken[used[1]], f"{page}:{line}")

        synopsis = next(blocks(Path("docs/command-line.md"))).text.replace("-o ", "--output ")
        shown = re.findall(r"(?m)^ckit (\w+)(.*(?:\n .*)?)", synopsis)
        self.assertEqual({name: options(rest) for name, rest in shown}, taken)

    def test_a_false_block_fails(self):
        player = self.player()
        player.play(Block(1, "sh", "", "", "seq 3\n"))
        player.play(Block(1, "text", "output", "", "1\n...\n3\n"))
        for language, mark, text in (
            ("text", "output", "1\n3\n"),
            ("text", "output", "...\n3\n2\n"),
            ("sh", "", "false\ntrue\n"),
            ("sh", "", "echo warning >&2\n"),
            ("console", "", "$ cat\n> this\nthat\n"),
            ("console", "", "cat\n"),
            ("c", "", "int main(void) { return 1; }\n"),
            ("yaml", "", "agents: {a: {goals: [{do: sweep}]}}\n"),
        ):
            with self.assertRaises(AssertionError, msg=text):
                player.play(Block(1, language, mark, "", text))


unittest.main(argv=sys.argv[:1])
