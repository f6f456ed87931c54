"""Real processes, killed, paused and restarted, do what the simulator says that they will."""
import json
import signal
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from audit import overlaps
from cluster import Cluster


def rover(name, price):
    guard = {"takes": "forever", "price": price, "stops_in": 0.1, "stop_limit": 0.5}
    return {"host": name, "facts": [f"ready({name})"], "actions": {"guard": guard}}


def mission_with(*agents):
    """R1 is the cheapest. R2 is in its crew, and R3 is not."""
    rovers = {name: rover(name, int(name[1])) for name in ("R1", *agents)}
    site = {
        "host": "site",
        "members": ["crew", *rovers.keys() & {"R3"}],
        "goals": [{"do": "guard", "when": " and ".join(f"ready({name})" for name in rovers)}],
    }
    crew = {"host": "crew", "members": sorted(rovers.keys() - {"R3"})}
    return {"lease": 2, "agents": {"site": site, "crew": crew, **rovers}}


# When all contact comes back at once, whoever is heard first gets the work. So those have no spare.
ALONE, WITH_SPARES = mission_with(), mission_with("R2", "R3")

# A mission and its steps. Each is a fault, and then what that leads to: (event, agent)...
SCENARIOS = {
    "the holder is killed": (WITH_SPARES, ("crash R1", ("action", "R2"))),
    "the holder restarts": (ALONE, ("crash R1",), ("restart R1", ("action", "R1"))),
    "the holder is paused": (
        WITH_SPARES,
        ("pause R1", ("action", "R2")),
        ("resume R1", ("action_ended", "R1")),
    ),
    "the middle agent is killed": (
        WITH_SPARES,
        ("crash crew", ("action_ended", "R1"), ("action", "R3")),
    ),
    "the middle agent is paused": (
        WITH_SPARES,
        ("pause crew", ("action_ended", "R1"), ("action", "R3")),
        ("resume crew", ("ended", "crew")),
    ),
    "the owner restarts": (
        ALONE,
        ("crash site", ("action_ended", "R1")),
        ("restart site", ("action", "R1")),
    ),
    "the owner is paused": (
        ALONE,
        ("pause site", ("action_ended", "R1")),
        ("resume site", ("action", "R1")),
    ),
}
BROKER_SCENARIO = (ALONE, ("cut all", ("action_ended", "R1")), ("heal all", ("action", "R1")))
LINKS = [["site", "crew"], ["crew", "R1"]]


def deeds(events):
    """What each rover began and ended, and how. Only a simulator can tell of what a crash lost."""
    return {
        name: [
            event.get("outcome", "began")
            for event in events
            if event["event"] in ("action", "action_ended")
            and event["agent"] == name
            and event.get("outcome") != "lost"
        ]
        for name in ("R1", "R2", "R3")
    }


def simulate(cluster, mission, steps):
    script, now = [], 1
    for fault, *consequences in steps:
        verb, target = fault.split()
        script += [{"at": now, verb: each} for each in (LINKS if target == "all" else [target])]
        now += 10 if consequences else 0.1
    path, trace = cluster.folder / "simulated.json", cluster.folder / "simulated.jsonl"
    path.write_text(json.dumps({**mission, "script": script, "until": now}))
    run = [cluster.command, "run", path, "--check", "--trace", trace]
    subprocess.run(run, check=True, stdout=subprocess.DEVNULL)
    return [json.loads(line) for line in trace.read_text().splitlines()]


def inflict(cluster, verb, target):
    {
        "crash": lambda: cluster.stop(target, signal.SIGKILL),
        "restart": lambda: cluster.start(target),
        "pause": lambda: cluster.signal(target, signal.SIGSTOP),
        "resume": lambda: cluster.signal(target, signal.SIGCONT),
        "cut": lambda: cluster.stop("broker", signal.SIGKILL),
        "heal": cluster.start_broker,
    }[verb]()


def play(scheme, mission, *steps):
    """Returns the real events and the simulator's."""
    with Cluster(mission, scheme) as cluster:
        simulated = simulate(cluster, mission, steps)
        cluster.start_all()
        cluster.next("action", agent="R1")
        for fault, *consequences in steps:
            struck = time.time()
            inflict(cluster, *fault.split())
            for event, agent in consequences:
                cluster.next(event, after=struck, agent=agent)
        return list(cluster.events), simulated


class Faults(unittest.TestCase):
    def play_all(self, scheme, scenarios):
        with ThreadPoolExecutor(4) as pool:
            runs = {name: pool.submit(play, scheme, *each) for name, each in scenarios.items()}
        for name, run in runs.items():
            with self.subTest(name):
                real, simulated = run.result()
                self.assertEqual(deeds(real), deeds(simulated))
                if "holder" not in name:  # a holder that is dead or paused tells of no end
                    self.assertEqual(list(overlaps(real)), [])

    def test_over_tcp(self):
        self.play_all("tcp", SCENARIOS)

    def test_over_nats(self):
        self.play_all("nats", {**SCENARIOS, "the broker restarts": BROKER_SCENARIO})
