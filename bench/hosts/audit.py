"""Checks the full traces of hosts that share a clock, and were never killed, for two promises."""
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from operator import itemgetter

from cluster import Event


def of_kind(events: Sequence[Event], kind: str) -> list[Event]:
    return [event for event in events if event["event"] == kind]


def overlaps(events: Sequence[Event]) -> Iterator[str]:
    """Each time that a task, none of which is for a team, began while it still ran elsewhere."""
    ends = {(e["agent"], e["id"]): e["time"] for e in of_kind(events, "action_ended")}
    runs = defaultdict(list)
    for start in sorted(of_kind(events, "action"), key=itemgetter("time")):
        runs[start["task"]].append(start)
    for task, starts in runs.items():
        for first, second in zip(starts, starts[1:]):
            if ends.get((first["agent"], first["id"]), inf) > second["time"]:
                yield f"{task} ran on {first['agent']} and on {second['agent']} at once"


def lost_reports(events: Sequence[Event], tasks: Sequence[str]) -> Iterator[str]:
    """Each fault in the reports on these tasks, all of which should be over."""
    wanted = set(tasks)
    events = [event for event in events if event.get("task") in wanted]
    reports = Counter((e["agent"], e["id"]) for e in of_kind(events, "reported"))
    for issued in of_kind(events, "issued"):
        count = reports[issued["agent"], issued["id"]]
        if count != 1:
            yield f"{issued['agent']} got {count} reports on an instruction for {issued['task']}"

    ends = [event for event in of_kind(events, "ended") if event.get("owned")]
    done = {
        (e["task"], e["agent"]) for e in of_kind(events, "action_ended") if e["outcome"] == "done"
    }
    for task in tasks:
        outcomes = [end["outcome"] for end in ends if end["task"] == task]
        if outcomes != ["done"]:
            yield f"the owner of {task} saw it end {outcomes}"
    for end in ends:
        if end["outcome"] == "done" and (end["task"], end["by"][0]) not in done:
            yield f"{end['by'][0]} never finished {end['task']}"
