"""How `ckit run --host` starts and stops, and the example that uses it."""
import json
import os
import signal
import subprocess
import unittest
from pathlib import Path

from cluster import PATIENCE_S, Cluster

EXAMPLE = Path(__file__).parents[2] / "examples" / "hosts"

# The command says through a pipe that it runs, and that it has been asked to stop.
WORK = "exec 3>said; trap 'echo stopped >&3; exit' TERM; echo running >&3; sleep 600 & wait"
MISSION = {
    "agents": {
        "site": {"host": "base", "members": ["R1"], "goals": [{"do": "dig"}]},
        "R1": {"host": "rover", "actions": {"dig": {"run": ["sh", "-c", WORK]}}},
    }
}


def run(cluster, host):
    command = [cluster.command, "run", cluster.mission, "--host", host, "--until", "0"]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)


class Command(unittest.TestCase):
    def assert_stops_cleanly(self, scheme, number):
        with Cluster(MISSION, scheme) as cluster:
            os.mkfifo(cluster.folder / "said")
            cluster.start_all()
            with open(cluster.folder / "said") as said:
                self.assertEqual(said.readline(), "running\n")
                self.assertEqual(cluster.stop("rover", number), 0, cluster.log("rover"))
                self.assertEqual(said.readline(), "stopped\n")
            trace = [event for event in cluster.events if event["host"] == "rover"]
            self.assertEqual((trace[0]["event"], trace[-1]["event"]), ("begin", "summary"))

    def test_sigint_stops_the_work_and_ends_the_trace(self):
        self.assert_stops_cleanly("tls", signal.SIGINT)

    def test_sigterm_does_so_too(self):
        self.assert_stops_cleanly("nats", signal.SIGTERM)

    def assert_refused(self, result, status, reason):
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(reason, result.stderr)

    def test_what_keeps_a_host_from_starting_is_explained(self):
        with Cluster(MISSION, "tls") as cluster:
            self.assertEqual(run(cluster, "base").returncode, 0)
            self.assert_refused(run(cluster, "bsae"), 2, '"base"')
            cluster.start("base")
            cluster.next("wanted")
            self.assert_refused(run(cluster, "base"), 1, "address already in use")
            (cluster.folder / "team.pem").unlink()
            self.assert_refused(run(cluster, "rover"), 2, "team.pem: no such file")
            cluster.mission.write_text(json.dumps(MISSION))
            self.assert_refused(run(cluster, "base"), 2, "add `hosts`")

    def test_the_example_captures_its_intruder_and_every_world_learns_of_it(self):
        vehicles = {"rover1", "rover2", "drone1", "drone2"}
        options = ["--trace", "/dev/stdout", "--until", str(PATIENCE_S)]
        with subprocess.Popen([EXAMPLE / "run", *options], stdout=subprocess.PIPE) as example:
            lines = (line.decode().partition(" ") for line in example.stdout)
            events = ((host, json.loads(text)) for host, _, text in lines if '{"t":' in text)
            unaware = set(vehicles)
            while unaware:
                host, event = next(events)
                if event.get("watch") == "captured(?t)" and event.get("added"):
                    unaware.discard(host)
            example.terminate()
            worlds = {host: e["world"] for host, e in events if e["event"] == "summary"}
        self.assertEqual(example.returncode, 0)
        for host in vehicles:
            self.assertEqual(worlds[host]["captured"], ["intruder"], host)
