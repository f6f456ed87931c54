"""The warehouse example comes out the same in the simulator and on four hosts."""
import re
import shutil
import signal
import subprocess
import unittest
from json import loads
from pathlib import Path

from cluster import PATIENCE_S, Cluster, loopback_address

EXAMPLE = Path(__file__).parents[2] / "examples" / "warehouse"
ORDERS = {"north": 48, "middle": 16, "south": 4}
PARCELS = sorted(f"{zone}-{n + 1}" for zone, count in ORDERS.items() for n in range(count))


def warehouse():
    """A copy of the example, with addresses that no other test has."""
    urls = {host: f"tcp://{loopback_address()}" for host in [*ORDERS, "office"]}
    cluster = Cluster({"agents": {}, "hosts": urls})
    shutil.copytree(EXAMPLE, cluster.folder, dirs_exist_ok=True)
    cluster.mission = cluster.folder / "mission.yaml"
    text = cluster.mission.read_text()
    cluster.mission.write_text(re.sub(r"(\w+): tcp://\S+", lambda m: f"{m[1]}: {urls[m[1]]}", text))
    return cluster


def only(events, kind, **fields):
    return [event for event in events if {"event": kind, **fields}.items() <= event.items()]


def done(events, name):
    """Each robot and parcel for which this action succeeded."""
    ends = only(events, "action_ended", outcome="done")
    found = ((end["agent"], re.fullmatch(rf"{name}\((.*)\)", end["task"])) for end in ends)
    return [(robot, match[1]) for robot, match in found if match]


class Warehouse(unittest.TestCase):
    def assert_outcome(self, events):
        drops = done(events, "drop")
        self.assertEqual(sorted(parcel for _, parcel in drops), PARCELS)
        self.assertEqual(sorted(drops), sorted(done(events, "fetch")))
        self.assertEqual(only(events, "answer", ask="shipped")[0]["facts"], {"shipped": 68})

        levels = [fact for fact in only(events, "fact") if fact["fact"].startswith("battery")]
        self.assertGreaterEqual(min(fact["value"] for fact in levels), 0)
        recharged = {end["agent"] for end in only(events, "action_ended", task="recharge")}
        self.assertLessEqual({f"N{n}" for n in range(1, 9)}, recharged)

        [guest] = {robot for robot, parcel in drops if robot[0].lower() != parcel[0]}
        home = {"M": "middle", "S": "south"}[guest[0]]
        moves = [e for e in events if e["event"] in ("joined", "left") and e["agent"] == guest]
        self.assertEqual(
            [(move["event"], move["group"]) for move in moves],
            [("joined", home), ("left", home), ("joined", "north")]
            + [("left", "north"), ("joined", home)],
        )

    def test_simulated(self):
        with warehouse() as copy:
            trace = copy.folder / "trace.jsonl"
            command = [copy.command, "run", copy.mission, "--check", "--trace", trace]
            run = subprocess.run(
                command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True
            )
            self.assertIn("68 orders shipped", run.stdout.splitlines())
            self.assertIn("Nothing is waiting.", run.stdout)
            self.assert_outcome([loads(line) for line in trace.read_text().splitlines()])

    def test_on_four_hosts(self):
        with warehouse() as cluster:
            for zone in ORDERS:
                cluster.start(zone)
            for zone in ORDERS:  # so that north has no head start
                cluster.next("offer", agent=zone, role="planner")
            cluster.start("office")
            cluster.next("answer", ask="shipped")
            left = cluster.next("left", group="north")
            cluster.next("joined", after=left["time"], agent=left["agent"])
            for host in cluster.urls:
                self.assertEqual(cluster.stop(host, signal.SIGTERM), 0, cluster.log(host))
            self.assert_outcome(cluster.events)

    def test_the_script_starts_every_host(self):
        with warehouse() as copy:
            command = [copy.folder / "on-hosts", "--until", "0"]
            run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
            self.assertEqual(run.returncode, 0, run.stderr)
            self.assertCountEqual(re.findall(r"^(\w+) +Ended", run.stdout, re.M), copy.urls)
