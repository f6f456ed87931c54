"""The check on the pages passes a sound manual, and names each way to break one."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).parents[2] / "scripts/pages.py"
SOUND = {
    "CMakeLists.txt": 'option(CKIT_TESTS "" OFF)',
    "ckit/include/ckit/kit.h": "int ckit_run(void);",
    "examples/dog/dog.py": "def bark():\n    print('woof')\n",
    "docs/page.md": "# A page\n\n## The `run` key, again\n",
    "README.md": """[A page](docs/page.md), [its key](docs/page.md#the-run-key-again).
`ckit_run()`, `CKIT_TESTS`, `<ckit/kit.h>` and `examples/dog`.

```python from=examples/dog/dog.py
print('woof')
```
""",
    "examples/run": "",
}
# What the README comes to say, and what the check then does.
BREAKS = [
    ("[a](docs/gone.md)", "README.md:8: docs/gone.md leads to no file"),
    ("![a](gone.png)", "gone.png leads to no file"),
    ("| a |\n|---|\n| [a](docs/page.md#gone) |", "docs/page.md#gone leads to no heading"),
    ("[a](#a-page)", "#a-page leads to no heading"),
    ("`ckit_walk()`", "nothing is named ckit_walk"),
    ("`<ckit/gone.h>`", "there is no header ckit/gone.h"),
    ("`tests/gone`", "there is no tests/gone"),
    ("`examples/run cat`", "there is no example cat"),
    ("    indented", "no test runs this block"),
    ("```python\npass\n```", "no test runs this block"),
    ("```python from=examples/dog/dog.py\nprint('miaow')\n```", "this is not in examples/dog"),
    ("```python file=a.py\npass\n```", "no other block uses a.py"),
    ("```python by=tests/gone\npass\n```", "there is no test tests/gone"),
    ("```python by=examples/run\npass\n```", "that names this page"),
    ("```text output\nwoof\n```", "output must follow a block that is run"),
    ("```sh synopsis\nls\n```", "only text can be a synopsis"),
    ("```sh exempt=tedious\nls\n```", "the reasons to be exempt are"),
    ("```sh skip\nls\n```", "there is no mark skip"),
]


def check(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        done = subprocess.run([sys.executable, CHECK], cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stderr


class Lint(unittest.TestCase):
    def test_a_sound_manual_passes(self):
        self.assertEqual(check(SOUND), (0, ""))

    def test_each_break_is_named(self):
        readme = "\n\nText.\n\n".join(text for text, _ in BREAKS)
        status, errors = check({**SOUND, "README.md": f"{SOUND['README.md']}\n{readme}\n"})
        self.assertEqual(status, 1)
        faults = errors.splitlines()
        self.assertEqual(len(faults), len(BREAKS), errors)
        for fault, (_, words) in zip(faults, BREAKS):
            self.assertIn(words, fault)

    def test_a_page_must_be_listed(self):
        fault = "docs/lost.md:1: the README does not list this page\n"
        self.assertEqual(check({**SOUND, "docs/lost.md": "# Lost\n"}), (1, fault))


unittest.main()
