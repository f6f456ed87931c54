"""Prints the calls a second of each kind of planner, and what a polling loop costs in messages.

Usage: measure.py BUILD [--short]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
SHORT = sys.argv[2:] == ["--short"]
WATER = {"R1": 40, "R2": 25}
COUNTS = {"C": 50_000, "CLIPS": 50_000, "Python": 50_000, "Prolog": 10_000}


class Cost(NamedTuple):
    elapsed: float
    processor: float  # of the kit and the planner together


def planner(kind: str, call: str, count: int) -> dict[str, Any]:
    if kind == "C":
        return {"library": f"{BUILD}/bench/calls/caller.so", "arguments": [call, count]}
    if kind == "Python":
        return {"run": [sys.executable, f"{HERE}/caller.py", call, count]}
    if kind == "Prolog":
        return {"run": ["swipl", "-g", f"main({call}, {count})", f"{HERE}/caller.pl"]}
    return {
        "clips": f"{HERE}/caller.clp",
        "facts": {"wanted = ?n": "(wanted ?n)"},
        "actions": {"(count ?n)": {"tell": "count = ?n"}, "(report ?n)": "report(?n)"},
    }


def run(mission: Path, *options: str) -> list[dict[str, Any]]:
    command = [f"{BUILD}/bin/ckit", "run", str(mission), "--json", *options]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def processor_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


def time_calls(folder: Path, kind: str, call: str, count: int, option: str) -> Cost:
    agents: dict[str, Any] = {name: {"facts": {"water": each}} for name, each in WATER.items()}
    agents["head"] = {
        "members": list(WATER),
        "facts": {"wanted": count},
        "actions": {"report": {"takes": 0}},
        "planner": planner(kind, call, count),
    }
    mission = folder / "calls.yaml"
    mission.write_text(json.dumps({"merge": {"water": "sum"}, "agents": agents}), "utf-8")

    began = Cost(time.perf_counter(), processor_time())
    events = run(mission, option)
    cost = Cost(time.perf_counter() - began.elapsed, processor_time() - began.processor)

    right = f"report({count * sum(WATER.values()) if call == 'ask' else count})"
    if not any(event.get("task") == right for event in events):
        sys.exit(f"{kind}, {call}: the planner did not {right}")
    return cost


def print_calls(folder: Path) -> None:
    print("Calls a second, with start-up, and the processor's microseconds for each")
    print(f"{'planner':8}{'call':6}{'simulated':>18}{'real time':>18}")
    for kind, count in COUNTS.items():
        count //= 100 if SHORT else 1
        for call in ["tell"] if kind == "CLIPS" else ["ask", "tell"]:
            print(f"{kind:8}{call:6}", end="")
            for option in "--seed=0", "--realtime":
                tries = range(1 if SHORT else 3)
                cost = min(time_calls(folder, kind, call, count, option) for _ in tries)
                rate, microseconds = count / cost.elapsed, cost.processor / count * 1e6
                print(f"{rate:11,.0f}{microseconds:7.1f}", end="", flush=True)
            print()


def print_polling(folder: Path) -> None:
    """The example as it stands, and then made to query its robots in every cycle."""
    example = shutil.copytree(HERE.parents[1] / "examples/patrol", folder / "patrol")
    wrapper, until = example / "wrapped.py", "1m" if SHORT else "10m"

    def messages() -> int:
        counts = run(example / "mission.yaml", "--until", until)[-1]["messages"]
        return int(counts["total"] - counts.get("heartbeat", 0))

    wrapped = messages()
    wrapper.write_text(wrapper.read_text().replace('(?place)"', '(?place)", fresh=True'))
    polling = messages()
    print(f"\nA Python loop that asks 100 robots every 100 ms, for {until}:")
    print(f"{wrapped:,} messages, or {wrapped / polling:.2%} of the {polling:,} of polling")


with tempfile.TemporaryDirectory() as scratch:
    print_calls(Path(scratch))
    print_polling(Path(scratch))
