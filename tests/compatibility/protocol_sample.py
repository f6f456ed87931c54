"""A planner that makes the calls of the sample exchange, and compares or records the replies.

Ids are the kit's to choose, times may be a little off, and a reply may have more fields.
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "format1" / "protocol"
EXCHANGE = FOLDER / "exchange.txt"
IDS = "id", "serves"
TIMES, LEEWAY_S = ("time", "t", "lease"), 0.1


def agrees(old, new, ids, key=None):
    if key == "id":
        return isinstance(new, int) and ids.setdefault(old, new) == new
    if key in TIMES and old is not None and new is not None:
        return abs(old - new) < LEEWAY_S
    if key in ("message", "reason"):  # for people
        return isinstance(new, str)
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and agrees(old[name], new[name], ids, name) for name in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(agrees(a, b, ids) for a, b in zip(old, new))
    return old == new and type(old) is type(new)


def converse(lines):
    """Yields the exchange as it goes today. A reply that disagrees begins with `!`."""
    ids = {}
    for line in lines:
        if line.startswith(">"):
            call = json.loads(line[1:])
            params = call.get("params", {})
            params.update({key: ids.get(params[key], params[key]) for key in IDS if key in params})
            text = json.dumps(call, separators=(",", ":"))
            print(text, flush=True)
            yield f"> {text}"
        elif line.startswith("<"):
            text = sys.stdin.readline().strip()
            old, new = json.loads(line[1:]), json.loads(text or "{}")
            same_call = old.pop("id", None) == new.get("id")
            yield f"{'<' if agrees(old, new, ids) and same_call else '!'} {text}"
        else:
            yield line


def play(exchange):
    """Today's lines for those of `exchange`. They are fewer if the kit stops answering."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
        shutil.copy(__file__, f"{folder}/planner.py")
        Path(folder, "before.txt").write_text(exchange)
        path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        command = [os.environ["CKIT"], "run", "mission.yaml"]
        environment = {**os.environ, "PATH": path}
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return Path(folder, "after.txt").read_text().splitlines()


def record():
    lines = play(EXCHANGE.read_text())
    EXCHANGE.write_text(
        "".join(f"<{line[1:]}\n" if line[:1] == "!" else f"{line}\n" for line in lines)
    )


if __name__ == "__main__":
    with open("after.txt", "w", buffering=1) as after:
        for said in converse(Path("before.txt").read_text().splitlines()):
            print(said, file=after)
