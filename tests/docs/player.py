"""Plays the blocks of a page in order, as a reader would, with the kit installed in PREFIX."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PREFIX = Path(os.environ["PREFIX"])
LIBRARIES = PREFIX / os.environ["LIBDIR"]
PATIENCE = 120  # seconds, for what should take a moment
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{PREFIX}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}",
    "PKG_CONFIG_PATH": f"{LIBRARIES}/pkgconfig",
    "LD_LIBRARY_PATH": str(LIBRARIES),
    "PYTHONPATH": f"{PREFIX}/share/ckit/python",
    "BROWSER": "",
}
COMPILE = """$CC $CFLAGS -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Werror \
    -Wno-unused-parameter program.c $(pkg-config --cflags --libs ckit-adapters) -o program"""


def assert_shows(shown, printed):
    """A line of `...` stands for any lines."""
    lines = shown.splitlines(keepends=True)
    pattern = "".join("(?:.*\n)*" if line.strip() == "..." else re.escape(line) for line in lines)
    assert re.fullmatch(pattern, printed), f"The page shows:\n{shown}But it prints:\n{printed}"


class Player:
    """Its folder stands for the root of the source, after `examples/run` has built it."""

    def __init__(self, folder):
        self.folder, self.printed = folder, ""
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "tests").symlink_to(ROOT / "tests")
        (folder / "build").mkdir()
        (folder / "build/release").symlink_to(PREFIX)

    def shell(self, commands, typed=""):
        """They must succeed, and say nothing on standard error."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(
            ["bash", "-euo", "pipefail", "-c", commands],
            cwd=self.folder,
            env=ENVIRONMENT,
            encoding="utf-8",
            start_new_session=True,
            **pipes,
        ) as shell:
            try:
                printed, errors = shell.communicate(typed, PATIENCE)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(shell.pid, signal.SIGKILL)
        assert (shell.returncode, errors) == (0, ""), f"{commands}\n{printed}{errors}"
        return printed

    def save(self, name, text):
        (self.folder / name).write_text(text, "utf-8")

    def converse(self, session):
        """`$` begins a command, `>` is typed into it, and any other lines are what it prints."""
        before, *parts = re.split(r"(?m)^\$ ", session)
        assert parts and not before, "a session begins with `$ `"
        for part in parts:
            command, *lines = part.splitlines(keepends=True)
            typed = "".join(line[2:] for line in lines if line.startswith("> "))
            printed = self.shell(command, typed)
            if shown := "".join(line for line in lines if not line.startswith("> ")):
                assert_shows(shown, printed)

    def play(self, block):
        match block.mark, block.language:
            case "", "sh":
                self.printed = self.shell(block.text)
            case "", "console":
                self.converse(block.text)
            case "", "c":
                self.save("program.c", "\n" * block.line + block.text)
                self.printed = self.shell(f"{COMPILE}\n./program")
            case "", "yaml":
                self.save("mission.yaml", block.text)
                self.shell("ckit check mission.yaml")
                self.printed = self.shell("ckit run mission.yaml --check")
            case "file", _:
                self.save(block.argument, block.text)
            case "output", _:
                assert_shows(block.text, self.printed)
