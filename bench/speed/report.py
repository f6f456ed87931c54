"""Reads the programs' JSON lines, and prints medians and the kit's lead over the best peer."""

import json
import statistics
import sys
from typing import Any, NamedTuple, Optional

Run = dict[str, Any]
PROGRAMS = {"ckit": "C-Kit", "erlang": "Erlang", "caf": "CAF", "zmq": "ZeroMQ", "floor": "Floor"}
PEERS = ("erlang", "caf", "zmq")


class Row(NamedTuple):
    title: str
    workload: str
    leaves: Optional[int]
    key: str
    leaf_has: str = ""


ROWS = [
    Row("A fresh summed query of 10,000 leaves, ns a message", "T", 10_000, "ns_per_msg"),
    Row("The same of 100,000", "T", 100_000, "ns_per_msg"),
    Row("Bytes an agent after that, with four facts a leaf", "T", 100_000, "rss_per_node"),
    Row("With one fact", "T", 100_000, "rss_per_node", "fact"),
    Row("With one fact and an offer", "T", 100_000, "rss_per_node", "offer"),
    Row("From an event to the report of its action, 1,000 leaves, µs", "E", 1000, "median_us"),
    Row("To the start of the action", "E", 1000, "to_action_us"),
    Row("Messages in all", "E", 1000, "msgs_per_round"),
    Row("64-byte messages a second, one way between two processes", "N", None, "msgs_per_s"),
]


def medians(runs: list[Run], row: Row) -> dict[str, float]:
    samples: dict[str, list[float]] = {}
    for run in runs:
        setting = (run["workload"], run.get("leaves"), run.get("leaf_has", ""))
        if setting == (row.workload, row.leaves, row.leaf_has) and row.key in run:
            samples.setdefault(run["peer"], []).append(run[row.key])
    return {peer: statistics.median(values) for peer, values in samples.items()}


def lead(figures: dict[str, float], row: Row) -> str:
    """Above 1, the kit is ahead."""
    ratios = [figures[peer] / figures["ckit"] for peer in PEERS if peer in figures]
    if row.key == "msgs_per_s":
        ratios = [1 / ratio for ratio in ratios]
    return f"{min(ratios):.2f}×" if ratios else ""


def cell(figure: Optional[float]) -> str:
    if figure is None:
        return ""
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


def main() -> None:
    runs = [json.loads(line) for line in sys.stdin]
    print("| Work |", " | ".join(PROGRAMS.values()), "| Lead |")
    print("|---|" + "--:|" * (len(PROGRAMS) + 1))
    for row in ROWS:
        figures = medians(runs, row)
        if "ckit" in figures:
            cells = [cell(figures.get(program)) for program in PROGRAMS]
            print("|", " | ".join([row.title, *cells, lead(figures, row)]), "|")


if __name__ == "__main__":
    main()
