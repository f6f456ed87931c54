"""Programs that were written or built for the first release still compile and link."""
import os
import re
import tempfile
import unittest
from pathlib import Path

import surface

LIBRARIES = os.environ["LIBRARIES"].split(":")


def compare(libraries):
    """What is listed and not exported, and the reverse. A build may lack whole adapters."""
    exported = surface.exported(libraries)
    built = set(map(surface.library_name, libraries))
    listed = {line for line in surface.SYMBOLS.read_text().splitlines() if line.split()[0] in built}
    return sorted(listed - exported), sorted(exported - listed)


class Symbols(unittest.TestCase):
    def test_the_libraries_export_the_list(self):
        removed, added = compare(LIBRARIES)
        self.assertEqual(removed, [], "these are promised")
        self.assertEqual(added, [], "hide these, or promise them with `record surface`")

    def test_every_listed_library_is_still_defined(self):
        lists = "".join(map(Path.read_text, surface.ROOT.glob("adapters/**/CMakeLists.txt")))
        for name in set(re.findall(r"^libckit_(\w+)", surface.SYMBOLS.read_text(), re.M)):
            self.assertRegex(lists, rf"ckit_adapter\(\s*{name}\s")

    def test_a_renamed_symbol_is_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            [archive] = (path for path in LIBRARIES if path.endswith("libckit.a"))
            copy = f"{folder}/libckit.a"
            surface.output("objcopy", "--redefine-sym=ckit_stop=ckit_halt", archive, copy)
            self.assertEqual(compare([copy]), (["libckit.a ckit_stop"], ["libckit.a ckit_halt"]))


class Declarations(unittest.TestCase):
    def after(self, name, old, new):
        """The errors, had a header been changed so."""
        [text] = (path.read_text() for path in surface.headers(name))
        self.assertIn(old, text)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "ckit").mkdir()
            Path(folder, "ckit", name).write_text(text.replace(old, new, 1))
            return surface.broken_declarations(f"-I{folder}")

    def test_the_headers_keep_to_the_record(self):
        self.assertEqual(surface.broken_declarations(), "")

    def test_each_kind_of_break_is_noticed(self):
        for name, old, new, broken in [
            ("kit.h", "ckit_stop(ckit *kit)", "ckit_stop(ckit *kit, int how)", "ckit_stop"),
            ("kit.h", "(*ckit_timer_fn)(ckit *kit, ", "(*ckit_timer_fn)(", "ckit_timer_fn"),
            ("work.h", "CKIT_FAILED,", "CKIT_PAUSED, CKIT_FAILED,", "CKIT_LOST"),
            ("work.h", "uint32_t k, n;", "uint32_t n, k;", "ckit_share.k"),
            ("work.h", "int32_t priority;", "float priority;", "ckit_instruction.priority"),
            ("base.h", "} ckit_error;", "int more; } ckit_error;", "ckit_error"),
            ("term.h", "CKIT_MAX_VARIABLES 32", "CKIT_MAX_VARIABLES 16", "CKIT_MAX_VARIABLES"),
            ("base.h", "(n)*1e9", "(n)*1e6", "CKIT_DEFAULT_LEASE"),
            ("base.h", "define CKIT_MILLISECONDS", "define CKIT_MS", "CKIT_MILLISECONDS"),
        ]:
            with self.subTest(broken):
                self.assertRegex(self.after(name, old, new), rf"error.*promise: .*{broken}\b")

    def test_the_surface_can_grow(self):
        for change in [
            ("work.h", "} ckit_outcome;", "CKIT_PAUSED } ckit_outcome;"),
            ("agent.h", "} ckit_role_table;", "void (*more)(void); } ckit_role_table;"),
            ("loop.h", "uint64_t reserved[4];", "ckit_time more; uint64_t reserved[3];"),
            ("term.h", "CKIT_MAX_VARIABLES 32", "CKIT_MAX_VARIABLES 64"),
        ]:
            with self.subTest(change):
                self.assertEqual(self.after(*change), "")
