"""Runs a mission as real processes, and follows their traces as they are written."""
from __future__ import annotations

import itertools
import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

# A line of a trace, with its `host` and with `time`, the time of day.
Event = dict[str, Any]

PATIENCE_S = 60
TOLD = "contact", "waiting", "action", "action_ended", "reported"  # when a wait is in vain
DIE_WITH_PARENT = ("setpriv", "--pdeathsig", "KILL")

_ports = itertools.count(27401)


def loopback_address() -> str:
    """An address and port that no other process has."""
    pid = os.getpid()
    return f"127.{64 + (pid >> 16 & 63)}.{pid >> 8 & 255}.{pid & 255}:{next(_ports)}"


class Cluster:
    """A mission's hosts, and their broker if they have one. Use it in a `with` statement."""

    def __init__(self, mission: dict[str, Any], scheme: str | None = None) -> None:
        """Given a scheme, it finds each agent's host a URL on loopback."""
        self.command = os.environ["CKIT"]
        self.folder = Path(tempfile.mkdtemp(prefix="ckit-hosts-"))
        self.mission = self.folder / "mission.json"
        self.events: list[Event] = []
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.broker = loopback_address() if scheme == "nats" else None
        self._changed = threading.Condition()
        self._readers: dict[str, threading.Thread] = {}
        names = dict.fromkeys(agent["host"] for agent in mission["agents"].values())
        self.urls: dict[str, str] = mission.get("hosts") or {
            name: f"{scheme}://{self.broker or loopback_address()}" for name in names
        }
        self.mission.write_text(json.dumps({**mission, "hosts": self.urls, "key": "team.pem"}))
        subprocess.run([self.command, "keygen", self.folder / "team.pem"], check=True)

    def __enter__(self) -> Cluster:
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self.processes):
            self.stop(name, signal.SIGKILL)
        shutil.rmtree(self.folder)

    def _spawn(self, name: str, command: Sequence[str], kept: Sequence[int] = ()) -> None:
        with open(self.folder / f"{name}.log", "a") as log:
            self.processes[name] = subprocess.Popen(
                [*DIE_WITH_PARENT, *command], stdout=subprocess.DEVNULL, stderr=log, pass_fds=kept
            )

    def start_broker(self) -> None:
        """It is then the process named "broker"."""
        assert self.broker
        address, port = self.broker.split(":")
        server = shutil.which("nats-server") or "/usr/sbin/nats-server"
        self._spawn("broker", [server, "--addr", address, "--port", port])

    def start(self, host: str, within: Sequence[str] = ()) -> None:
        """Starts a host, through the command `within` if there is one."""
        reading, writing = os.pipe()
        run = [self.command, "run", str(self.mission), "--host", host]
        self._spawn(host, [*within, *run, "--trace", f"/dev/fd/{writing}"], [writing])
        os.close(writing)
        self._readers[host] = threading.Thread(target=self._follow, args=(host, reading))
        self._readers[host].start()

    def start_all(self) -> None:
        if self.broker:
            self.start_broker()
        for host in self.urls:
            self.start(host)

    def _follow(self, host: str, descriptor: int) -> None:
        epoch = 0.0
        with open(descriptor, "rb") as trace:
            for line in trace:
                if not line.endswith(b"\n"):
                    break  # it was killed as it wrote
                event = json.loads(line)
                epoch = event.get("epoch", epoch)
                with self._changed:
                    self.events.append({**event, "host": host, "time": epoch + event["t"]})
                    self._changed.notify_all()

    def signal(self, name: str, number: int) -> None:
        self.processes[name].send_signal(number)

    def stop(self, name: str, number: int) -> int:
        """Returns the exit status, once all of the trace has been read."""
        self.signal(name, number)
        status = self.processes[name].wait(PATIENCE_S)
        del self.processes[name]
        if name in self._readers:
            self._readers.pop(name).join()
        return status

    def log(self, name: str) -> str:
        return (self.folder / f"{name}.log").read_text()

    def wait_for(
        self, is_wanted: Callable[[Event], bool], after: float = 0, patience_s: float = PATIENCE_S
    ) -> Event:
        """The first such event that is later than the time of day `after`."""
        found: list[Event] = []
        looked_at = 0

        def look() -> bool:
            nonlocal looked_at
            found.extend(e for e in self.events[looked_at:] if e["time"] > after and is_wanted(e))
            looked_at = len(self.events)
            return bool(found)

        with self._changed:
            if self._changed.wait_for(look, patience_s):
                return found[0]
        logs = "".join(f"{log.name}:\n{log.read_text()}" for log in self.folder.glob("*.log"))
        story = "".join(f"{event}\n" for event in self.events[-2000:] if event["event"] in TOLD)
        raise TimeoutError(f"the event never came\n{story}{logs}")

    def next(self, event: str, after: float = 0, **fields: object) -> Event:
        """The first event of this kind with these fields."""
        fields["event"] = event
        return self.wait_for(lambda candidate: fields.items() <= candidate.items(), after)
