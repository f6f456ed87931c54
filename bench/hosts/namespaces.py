"""Runs 50 hosts, each in a network namespace, through loss and a partition, and audits the traces.

It rearranges the network and /run, so `run` starts it in namespaces of its own.
"""
import signal
import statistics
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from typing import Any

from audit import lost_reports, of_kind, overlaps
from cluster import Cluster

LOSS_PERCENT = 20
PORT = 7401


@dataclass(frozen=True)
class Plan:
    """A site leads crews of rovers, each on its own host, and gives them jobs at a steady rate."""

    crews: int
    rovers_per_crew: int
    jobs: int
    job_gap_s: float
    lease_s: float
    partition_s: float

    def rovers(self, crew: int) -> list[str]:
        return [f"R{crew}x{rover}" for rover in range(self.rovers_per_crew)]

    def hosts(self) -> list[str]:
        crews = range(self.crews)
        return ["site", *(name for crew in crews for name in (f"C{crew}", *self.rovers(crew)))]

    def cut_off(self) -> list[str]:
        """One whole crew, and half of another's rovers."""
        return ["C0", *self.rovers(0), *self.rovers(1)[::2]]

    def tasks(self) -> list[str]:
        return [f"job({job})" for job in range(self.jobs)]


FULL = Plan(crews=7, rovers_per_crew=6, jobs=500, job_gap_s=0.1, lease_s=3, partition_s=15)
SHORT = Plan(crews=2, rovers_per_crew=2, jobs=8, job_gap_s=0.25, lease_s=1.5, partition_s=4)


def address_of(plan: Plan, host: str) -> str:
    return f"198.18.0.{plan.hosts().index(host) + 1}"


def mission_for(plan: Plan) -> dict[str, Any]:
    job = {"takes": plan.lease_s, "stops_in": 0.1, "stop_limit": 0.5}
    agents: dict[str, Any] = {host: {"host": host} for host in plan.hosts()}
    agents["site"]["members"] = [f"C{crew}" for crew in range(plan.crews)]
    for crew in range(plan.crews):
        agents[f"C{crew}"]["members"] = plan.rovers(crew)
        for rover in plan.rovers(crew):
            agents[rover]["actions"] = {"job": job}
    return {
        "lease": plan.lease_s,
        "hosts": {host: f"tls://{address_of(plan, host)}:{PORT}" for host in plan.hosts()},
        "agents": agents,
        "script": [
            {"at": round(1 + number * plan.job_gap_s, 3), "agent": "site", "do": task}
            for number, task in enumerate(plan.tasks())
        ],
    }


def inside(host: str) -> list[str]:
    return ["ip", "netns", "exec", host]


def feed(command: list[str], text: str) -> None:
    subprocess.run(command, input=text.encode(), check=True)


def build_network(plan: Plan) -> None:
    """Every host drops its share of the IP packets that come to it, and all from `severed`."""
    subprocess.run(["mount", "-t", "tmpfs", "none", "/run"], check=True)
    feed(["ip", "-batch", "-"], "link add name radio up type bridge\n")
    for host in plan.hosts():
        feed(
            ["ip", "-batch", "-"],
            f"netns add {host}\n"
            f"link add name to{host} up master radio type veth peer name eth0 netns {host}\n",
        )
        feed(
            ["ip", "-netns", host, "-batch", "-"],
            f"address add {address_of(plan, host)}/24 dev eth0\nlink set eth0 up\n",
        )
        feed(
            [*inside(host), "nft", "-f", "-"],
            f"""table ip faults {{
                set severed {{ type ipv4_addr; flags timeout; }}
                chain input {{
                    type filter hook input priority 0;
                    ip saddr @severed drop
                    numgen random mod 100 < {LOSS_PERCENT} drop
                }}
            }}""",
        )


def sever(plan: Plan, timeout_s: float) -> None:
    """Splits the hosts in two. The kernel heals the split by itself."""
    sides = plan.cut_off(), [host for host in plan.hosts() if host not in plan.cut_off()]
    for side, others in (sides, sides[::-1]):
        elements = ", ".join(
            f"{address_of(plan, other)} timeout {round(timeout_s * 1000)}ms" for other in others
        )
        for host in side:
            feed([*inside(host), "nft", "-f", "-"], f"add element faults severed {{ {elements} }}")


def play(plan: Plan, cluster: Cluster) -> None:
    for host in reversed(plan.hosts()):
        cluster.start(host, inside(host))
    third = cluster.next("wanted", task=plan.tasks()[plan.jobs // 3])
    cluster.wait_for(
        lambda event: event["event"] == "action" and event["agent"] in plan.rovers(0),
        after=third["time"],
    )
    sever(plan, plan.partition_s)
    for task in plan.tasks():
        cluster.next("ended", task=task, owned=True)
    for host in plan.hosts():
        if cluster.stop(host, signal.SIGTERM) != 0:
            sys.exit(f"{host} failed:\n{cluster.log(host)}")


def describe(plan: Plan, cluster: Cluster) -> None:
    events = cluster.events
    wanted = {event["task"]: event["time"] for event in of_kind(events, "wanted")}
    ends = [event for event in of_kind(events, "ended") if event.get("owned")]
    waits = [end["time"] - wanted[end["task"]] for end in ends]
    runs = Counter(event["task"] for event in of_kind(events, "action"))
    finishes = Counter(
        event["task"] for event in of_kind(events, "action_ended") if event["outcome"] == "done"
    )
    outcomes = Counter(event["outcome"] for event in of_kind(events, "reported"))
    print(
        f"{len(plan.hosts())} hosts over TLS, {LOSS_PERCENT}% of IP packets lost, "
        f"{len(plan.cut_off())} hosts cut off for {plan.partition_s} s, lease {plan.lease_s} s\n"
        f"  {len(ends)} jobs of {plan.lease_s} s ended; from wanted to done took "
        f"{statistics.median(waits):.1f} s at the median, and {max(waits):.1f} s at most\n"
        f"  {len(of_kind(events, 'issued'))} instructions, {outcomes.total()} reports: "
        f"{', '.join(f'{count} {outcome}' for outcome, count in outcomes.most_common())}\n"
        f"  {sum(count > 1 for count in runs.values())} jobs were started again, and "
        f"{sum(count > 1 for count in finishes.values())} of those had finished out of contact"
    )


def main() -> None:
    plan = SHORT if "--short" in sys.argv else FULL
    build_network(plan)
    with Cluster(mission_for(plan)) as cluster:
        play(plan, cluster)
        describe(plan, cluster)
        lost = list(lost_reports(cluster.events, plan.tasks()))
        twice = list(overlaps(cluster.events))
        print(f"  {len(lost)} reports lost or repeated, {len(twice)} times run twice at once")
        if not any(event["outcome"] == "lost" for event in of_kind(cluster.events, "reported")):
            sys.exit("The partition disturbed no work, so the run shows nothing.")
    if lost or twice:
        sys.exit("\n".join(lost + twice))


if __name__ == "__main__":
    main()
