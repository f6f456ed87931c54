"""Times how soon work runs elsewhere after its holder is killed or paused.

The design requires a wait of one lease and one stop limit from when the holder was last heard. The
fault comes just as the holder has taken the work, so it was last heard only a moment before.
"""
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from cluster import Cluster

LEASE_S, STOP_LIMIT_S = 1.0, 0.5
REQUIRED_S = LEASE_S + STOP_LIMIT_S
FAULTS = signal.SIGKILL, signal.SIGSTOP


def rover(name: str, price: int) -> dict[str, Any]:
    guard = {"takes": "forever", "price": price, "stop_limit": STOP_LIMIT_S}
    return {"host": name, "actions": {"guard": guard}}


MISSION = {
    "lease": LEASE_S,
    "agents": {
        "site": {"host": "base", "members": ["R1", "R2"], "goals": [{"do": "guard"}]},
        "R1": rover("R1", 1),
        "R2": rover("R2", 2),
    },
}


def time_move_s(scheme: str, fault: int) -> float:
    with Cluster(MISSION, scheme) as cluster:
        cluster.start_all()
        holder = cluster.next("action")["agent"]
        struck = time.time()
        cluster.signal(holder, fault)
        return float(cluster.next("action", after=struck)["time"]) - struck


def main() -> None:
    runs = 1 if "--short" in sys.argv else 10
    cases = [(scheme, fault) for scheme in ("tcp", "tls", "nats") for fault in FAULTS]
    print(f"Seconds from a fault until the work runs elsewhere; {REQUIRED_S} are required")
    print(f"{f'{runs} runs each':14} {'least':>6} {'most':>6} {'most beyond':>12}")
    with ThreadPoolExecutor(len(cases)) as pool:
        results = pool.map(lambda case: [time_move_s(*case) for _ in range(runs)], cases)
        for (scheme, fault), times in zip(cases, results):
            least, most = min(times), max(times)
            print(f"{scheme:5} {fault.name:8} {least:6.2f} {most:6.2f} {most - REQUIRED_S:12.2f}")


if __name__ == "__main__":
    main()
