"""Runs missions with the real command: compared in the simulator, or on hosts over TCP."""

import json
import os
import socket
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Iterable

import scenarios
from scenarios import Mission

Result = dict[str, Any]


class Runner:
    def __init__(self, command: Path, folder: Path) -> None:
        self.command, self.folder = command, folder
        (folder / scenarios.MAP_NAME).write_text(scenarios.MAP, "utf-8")

    def save(self, mission: Mission) -> str:
        with tempfile.NamedTemporaryFile(
            "w", suffix=".json", dir=self.folder, delete=False
        ) as file:
            json.dump(mission, file)
        return file.name

    def last_line(self, *arguments: str) -> Result:
        command = [str(self.command), *arguments, "--json"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
        return dict(json.loads(done.stdout.splitlines()[-1]))

    def compare(self, missions: Iterable[Mission], *options: str) -> list[Result]:
        def one(mission: Mission) -> Result:
            return self.last_line("compare", self.save(mission), *options)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(one, missions))

    def simulate(self, mission: Mission, until: float) -> Counter[str]:
        """The messages, by kind."""
        return kinds(self.last_line("run", self.save(mission), f"--until={until:.3f}"))

    def deploy(self, mission: Mission, until: float) -> Counter[str]:
        """The same, summed over one process for each host."""
        hosts = sorted({agent["host"] for agent in mission["agents"].values()})
        real = {key: value for key, value in mission.items() if key != "network"}
        path = self.save(real | {"hosts": dict(zip(hosts, free_addresses(len(hosts))))})

        def one(host: str) -> Counter[str]:
            return kinds(self.last_line("run", path, f"--host={host}", f"--until={until:.3f}"))

        with ThreadPoolExecutor(len(hosts)) as pool:
            return sum(pool.map(one, hosts), Counter())


def kinds(summary: Result) -> Counter[str]:
    counts = summary["messages"].items()
    return Counter({kind: count for kind, count in counts if kind not in ("total", "heartbeat")})


def free_addresses(count: int) -> list[str]:
    with ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        ports = [server.getsockname()[1] for server in servers]
    return [f"tcp://127.0.0.1:{port}" for port in ports]
