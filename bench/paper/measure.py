"""Prints the tables of docs/comparison.md, and draws its plot.

Usage: measure.py CKIT PLOT [--short]
"""

import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median, quantiles, stdev

import plot
import scenarios
from running import Result, Runner

SHORT = sys.argv[3:] == ["--short"]
ORGANISATIONS = ("tree", "tree-polling", "mesh", "leader")
CLASSES = {"goal": False, "event": True}
MOST_IN_A_MESH = 1000
NO_WAIT = 0.2  # seconds; a task that takes longer to start was waiting for a robot


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def column(results: list[Result], organisation: str, key: str) -> list[int]:
    return [result[organisation][key] for result in results]


def average(values: list[int]) -> str:
    """With its 95% confidence interval."""
    return f"{mean(values):,.0f} ± {1.96 * stdev(values) / len(values) ** 0.5:,.0f}"


def ratio(results: list[Result], other: str, key: str) -> str:
    """The tree's total over the other's, with a 95% interval from resampling the scenarios."""
    pairs = list(zip(column(results, "tree", key), column(results, other, key)))

    def of(sample: list[tuple[int, int]]) -> float:
        return sum(pair[0] for pair in sample) / sum(pair[1] for pair in sample)

    draw = random.Random(0)
    cuts = quantiles((of(draw.choices(pairs, k=len(pairs))) for _ in range(2000)), n=40)
    digits = 2 if of(pairs) > 0.1 else 3
    return f"{of(pairs):.{digits}f} ({cuts[0]:.{digits}f} to {cuts[-1]:.{digits}f})"


def start_ms(results: list[Result], organisation: str) -> str:
    waits = [task["wait"] for result in results for task in result[organisation]["tasks"]]
    return f"{1000 * mean(wait for wait in waits if wait is not None and wait < NO_WAIT):.1f}"


def agreement(results: list[Result]) -> str:
    return f"{sum(result['same_assignments'] for result in results)} of {len(results)}"


def hops(figures: Result) -> int:
    """Each link takes a millisecond, and the first task has only one candidate to ask."""
    return int(round(1000 * figures["tasks"][0]["wait"]))


def print_shapes(runner: Runner) -> None:
    heading("Table 1", "Robots", "Organisation", "Arbitrators", "Channels", "Hops")
    for count in (4,) if SHORT else (4, 16, 64):
        kinds = ("group", "balanced", "deepest")
        results = runner.compare(scenarios.shape(count, kind) for kind in kinds)
        systems = {kind: result["tree"] for kind, result in zip(kinds, results)}
        for name, figures in (systems | {"mesh": results[0]["mesh"]}).items():
            row(count, name, figures["arbitrators"], f"{figures['channels']:,}", hops(figures))


def print_small(runner: Runner) -> None:
    cases: dict[tuple[str, str, str], list[Result]] = {}
    for network in scenarios.NETWORKS:
        for place in scenarios.PLACES:
            for name, by_event in CLASSES.items():
                seeds = range(4 if SHORT else scenarios.SCENARIOS)
                cases[network, place, name] = runner.compare(
                    scenarios.small(seed, network, place)
                    for seed in seeds
                    if scenarios.is_event_driven(seed) == by_event
                )
    at_hub = {name: cases["hub", "hub", name] for name in CLASSES}

    columns = ("Network", "Arbitrator", "Driven by", *ORGANISATIONS, "tree / mesh", "Same")
    heading("Table 2: link crossings in a scenario", *columns)
    for case, results in cases.items():
        means = (average(column(results, each, "crossings")) for each in ORGANISATIONS)
        row(*case, *means, ratio(results, "mesh", "crossings"), agreement(results))

    heading("On the hub network, with the arbitrator at the hub", "", "Driven by", *ORGANISATIONS)
    for key in "messages", "writes", "bytes", "heartbeats":
        for name, results in at_hub.items():
            means = (average(column(results, each, key)) for each in ORGANISATIONS)
            row(key.capitalize(), name, *means)
    for name, results in at_hub.items():
        row("Time to start (ms)", name, *(start_ms(results, each) for each in ORGANISATIONS))
    share = ratio(at_hub["event"], "tree-polling", "messages")
    print(f"\nEvent-driven messages, tree / tree-polling: {share}")

    everything = at_hub["goal"] + at_hub["event"]
    kinds = sum((Counter(result["tree"]["by_kind"]) for result in everything), Counter[str]())
    costs = (f"{kind} {count / len(everything):.1f}" for kind, count in kinds.most_common())
    print("The tree's messages in a scenario: " + ", ".join(costs))


def print_without_coalitions(runner: Runner) -> None:
    """No aim is judged by this. It shows what forming costs."""
    seeds = range(4 if SHORT else scenarios.SCENARIOS)
    missions = [scenarios.small(seed, "hub", "hub") for seed in seeds]
    for mission in missions:
        for goal in mission["script"] + mission["agents"]["team"].get("goals", []):
            goal.pop("form", None)
    results = runner.compare(missions)
    crossings = ratio(results, "mesh", "crossings")
    print(f"With one robot to each task, tree / mesh: {crossings}; same in {agreement(results)}")


def print_with_greetings(runner: Runner) -> None:
    """Real hosts first make the tree's links, as do those of a simulation with a lease."""
    organisations = ("tree", "mesh", "leader")
    heading("The same hub, with a lease", "", "Driven by", *organisations, "tree / mesh")
    for name, by_event in CLASSES.items():
        results = runner.compare(
            scenarios.small(seed, "hub", "hub") | {"lease": "3s"}
            for seed in range(4 if SHORT else scenarios.SCENARIOS)
            if scenarios.is_event_driven(seed) == by_event
        )
        for key in "crossings", "bytes":
            means = (average(column(results, each, key)) for each in organisations)
            row(key.capitalize(), name, *means, ratio(results, "mesh", key))


def measure_fleet(runner: Runner, count: int, local: bool) -> dict[str, list[Result]]:
    """Large runs are slow, and vary little: one of each class stands for them."""
    seeds = range(2 if SHORT or count >= 1000 else 10)
    options = ["--without=mesh"] if count > MOST_IN_A_MESH else []
    results = runner.compare((scenarios.fleet(seed, count, local) for seed in seeds), *options)
    return {each: results for each in ORGANISATIONS if each in results[0]}


def print_fleets(runner: Runner, local: bool) -> dict[str, dict[str, plot.Line]]:
    titles = {"messages": "Messages", "busiest_load": "Busiest host's load"}
    panels: dict[str, dict[str, plot.Line]] = {title: {} for title in titles.values()}
    title = "Five tasks for each team" if local else "Five tasks for the whole fleet"
    heading(title, "Robots", "", *ORGANISATIONS, "Same")
    for count in (10, 20) if SHORT else (10, 100, 1000, 10_000):
        ran = measure_fleet(runner, count, local)
        for key, title in titles.items():
            means = {each: mean(column(results, each, key)) for each, results in ran.items()}
            cells = (f"{means[each]:,.0f}" if each in means else "" for each in ORGANISATIONS)
            row(f"{count:,}", title, *cells, agreement(ran["tree"]) if key == "messages" else "")
            for each, value in means.items():
                panels[title].setdefault(each, []).append((count, value))
        starts = {
            each: 1000 * median(column(results, each, "start_median"))
            for each, results in ran.items()
        }
        cells = (f"{starts[each]:.1f}" if each in starts else "" for each in ORGANISATIONS)
        row(f"{count:,}", "Median time to start (ms)", *cells, "")
    return panels


def print_real(runner: Runner) -> None:
    missions = [scenarios.small(seed, "full", "hub") for seed in range(1 if SHORT else 4)]
    ends = [2 if SHORT else result["seconds"] for result in runner.compare(missions)]
    with ThreadPoolExecutor(len(missions)) as pool:
        deployed = list(pool.map(runner.deploy, missions, ends))
    columns = ("Seed", "Hosts", "Simulated", "With a lease", "Over TCP", "TCP less the lease's")
    heading("The tree's messages on real processes", *columns)
    for seed, (mission, end, real) in enumerate(zip(missions, ends, deployed)):
        plain = runner.simulate(mission, end)
        leased = runner.simulate(mission | {"lease": "3s"}, end)
        gaps = [f"{kind} {gap:+}" for kind in real | leased if (gap := real[kind] - leased[kind])]
        totals = (counts.total() for counts in (plain, leased, real))
        row(seed, len(mission["agents"]) - 1, *totals, ", ".join(gaps) or "none")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench = Runner(Path(sys.argv[1]).resolve(), Path(scratch))
        print_shapes(bench)
        print_small(bench)
        print_without_coalitions(bench)
        print_with_greetings(bench)
        Path(sys.argv[2]).write_text(plot.draw(print_fleets(bench, local=False)), "utf-8")
        print_fleets(bench, local=True)
        print_real(bench)
