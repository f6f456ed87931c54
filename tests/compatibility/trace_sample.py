"""The sample mission, and the trace that says what it means."""
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

FOLDER = Path(__file__).resolve().parent / "format1" / "mission"
TRACE = FOLDER / "trace.jsonl"

# These make up what a run means. Other events and fields may change with the kit's way of working.
MEANING = {
    "action": ("role", "task", "priority", "share"),
    "action_ended": ("role", "task", "outcome"),
    "answer": ("ask", "facts", "sources", "missing", "holds"),
    "ended": ("task", "outcome", "by"),
    "fault": ("fault", "host", "peer_host"),
    "joined": ("group",),
    "left": ("group",),
    "note": ("note",),
}
NAMED_BY_THE_RUN = {"facts", "sources", "added", "removed", "messages", "idleness"}
KEPT_OF_EACH_SHAPE = 3
LEEWAY_S = 0.6  # for more or fewer messages, and the phase of heartbeats


def ckit(*arguments, folder=FOLDER):
    command = [os.environ["CKIT"], *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=200)


def play(folder=FOLDER):
    """The lines of the full trace, and the errors and warnings."""
    with tempfile.NamedTemporaryFile("r") as trace:
        run = ckit("run", "mission.yaml", "--trace", trace.name, folder=folder)
        return trace.read().splitlines(), run.stderr


def has_meaning(event):
    if event["event"] == "ended":
        return event.get("owned", False)
    if event["event"] == "answer":
        return event.get("for_observers", False)
    return event["event"] in MEANING and event.get("note") != "move"


def meaning(lines):
    """Each thing that happened, with its times."""
    told = defaultdict(list)
    for event in filter(has_meaning, map(json.loads, lines)):
        fields = {key: event[key] for key in MEANING[event["event"]] if key in event}
        told[f"{event.get('agent')} {event['event']} {json.dumps(fields)}"].append(event["t"])
    return told


def differences(old_lines, new_lines):
    old, new = meaning(old_lines), meaning(new_lines)
    return [
        f"{thing}: at {old[thing]}, and now at {new[thing]}"
        for thing in sorted({*old, *new})
        if len(old[thing]) != len(new[thing])
        or any(abs(a - b) > LEEWAY_S for a, b in zip(old[thing], new[thing]))
    ]


def paths(value, path):
    """Each field at any depth, with its JSON type."""
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    yield f"{path}: {'number' if is_number else type(value).__name__}"
    if isinstance(value, dict) and path.rpartition(".")[2] not in NAMED_BY_THE_RUN:
        for key, inner in value.items():
            yield from paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from paths(inner, f"{path}[]")


def fields(lines):
    return {path for event in map(json.loads, lines) for path in paths(event, event["event"])}


def record():
    """It leaves out messages and beliefs that show nothing new, as most of a trace is those."""
    lines, errors = play()
    assert not errors, errors
    seen, kept = [], []
    for line in lines:
        shape = fields([line])
        is_bulk = json.loads(line)["event"] in ("message", "belief", "change", "hook", "unhook")
        if not is_bulk or seen.count(shape) < KEPT_OF_EACH_SHAPE:
            kept.append(line)
            seen.append(shape)
    TRACE.write_text("".join(f"{line}\n" for line in kept))
