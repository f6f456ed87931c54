"""One end of a session in wire format 1, talking to a real host."""
import contextlib
import os
import select
import socket
import subprocess
import sys
import time

import msgpack

VERSION, SESSION, LEASE_NS = 1, 7, 120 * 10**9
PACKET = (
    "version from to lease session peer_session sent_at echo delay urgent cancels acknowledged "
    "offset data"
).split()


def framed(value):
    data = msgpack.packb(value)
    return len(data).to_bytes(4, "big") + data


def take_frames(buffer):
    while len(buffer) >= 4 and len(buffer) >= (end := 4 + int.from_bytes(buffer[:4], "big")):
        yield msgpack.unpackb(buffer[4:end])
        del buffer[:end]


class Peer:
    def __init__(self, connection, name, other, patience_s):
        self.connection, self.name, self.other = connection, name, other
        self.patience_s = patience_s
        self.peer_session = self.echo = self.sent = self.acknowledged = self.received = 0
        self.frames, self.stream = bytearray(), bytearray()
        self.heard = []
        self.send()
        self.wait(lambda: self.peer_session, "an answer to the first packet")
        self.send(urgent=True)

    def send(self, data=b"", urgent=False):
        head = [VERSION, self.name, self.other, LEASE_NS, SESSION, self.peer_session]
        tail = [time.monotonic_ns(), self.echo, 0, urgent, 0, self.received, self.sent, data]
        self.connection.sendall(framed(head + tail))
        self.sent += len(data)

    def take(self, packet):
        head = [packet[key] for key in ("version", "from", "to", "lease")]
        assert head == [VERSION, self.other, self.name, LEASE_NS], packet
        if packet.get("peer_session") != SESSION:
            return
        self.peer_session, self.echo = packet["session"], packet.get("sent_at") or 0
        self.acknowledged = max(self.acknowledged, packet.get("acknowledged") or 0)
        if data := packet.get("data"):
            fresh = data[self.received - (packet["offset"] or 0) :]
            self.stream += fresh
            self.received += len(fresh)
            self.heard += take_frames(self.stream)
            self.send()

    def listen(self, seconds):
        """False if nothing came."""
        if not select.select([self.connection], [], [], max(seconds, 0))[0]:
            return False
        data = self.connection.recv(1 << 16)
        assert data, "the host hung up"
        self.frames += data
        for packet in take_frames(self.frames):
            self.take(dict(zip(PACKET, packet)))
        return True

    def wait(self, has_come, what):
        deadline = time.monotonic() + self.patience_s
        while not has_come():
            came = self.listen(deadline - time.monotonic())
            assert came, f"{self.other} never sent {what}, but: {self.heard}"

    def say(self, messages):
        """In one packet, which the host has read when this returns."""
        self.send(b"".join(map(framed, messages)), urgent=True)
        self.wait(lambda: self.acknowledged == self.sent, "an acknowledgement")


@contextlib.contextmanager
def talking_to(host, name, folder, patience_s):
    """Starts the host of the mission in `folder`, and poses as the host `name`."""
    path = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    process = subprocess.Popen(
        [os.environ["CKIT"], "run", "mission.yaml", "--host", host],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    with process, socket.socket(socket.AF_UNIX) as connection:
        try:
            log = []
            while "started\n" not in log:
                log.append(process.stderr.readline())
                assert log[-1], "".join(log)
            connection.connect(f"{folder}/{host}.socket")
            yield Peer(connection, name, host, patience_s)
        finally:
            process.terminate()
