"""Whatever an outsider sends to a running host, it is cut off with a line, and the work goes on."""
import resource
import signal
import socket
import ssl
import subprocess
import time
import unittest
from pathlib import Path

from cluster import PATIENCE_S, Cluster

MISSION = {
    "agents": {
        "site": {"host": "base", "members": ["R1"], "goals": [{"do": "dig", "retry": 0.05}]},
        "R1": {"host": "rover", "actions": {"dig": {"takes": 0.05, "fails": True}}},
    },
}


def frame(packet):
    return len(packet).to_bytes(4, "big") + packet


def connect(cluster):
    address, port = cluster.urls["base"].split("://")[1].split(":")
    return socket.create_connection((address, int(port)), PATIENCE_S)


def secure(connection, key):
    """Trusts any server, as an intruder would."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if key:
        context.load_cert_chain(key)
    return context.wrap_socket(connection)


def answer_to(connection, data, hang_up=False):
    """What the host sends before it closes the connection."""
    with connection:
        try:
            connection.sendall(data)
            if hang_up:
                connection.shutdown(socket.SHUT_WR)
            return connection.recv(4096)
        except (ConnectionError, ssl.SSLError):
            return b""


def closings(cluster):
    return [line for line in cluster.log("base").splitlines() if "closed the connection" in line]


def peak_memory_kib(cluster):
    status = Path(f"/proc/{cluster.processes['base'].pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0])


class Intruders(unittest.TestCase):
    def start(self, scheme):
        cluster = self.enterContext(Cluster(MISSION, scheme))
        cluster.start_all()
        cluster.next("reported", agent="site")
        return cluster

    def assert_undisturbed(self, cluster):
        cluster.next("reported", after=time.time(), agent="site")
        self.assertEqual(cluster.stop("base", signal.SIGTERM), 0, cluster.log("base"))
        contacts = [e for e in cluster.events if e["event"] == "contact" and e["host"] == "base"]
        self.assertEqual([(e["peer"], e["contact"]) for e in contacts], [("R1", "made")])

    def assert_closed_for(self, cluster, reasons):
        self.assert_undisturbed(cluster)
        self.assertEqual(len(closings(cluster)), len(reasons), cluster.log("base"))
        for line, reason in zip(closings(cluster), reasons):
            self.assertIn(reason, line)

    def test_bad_bytes(self):
        cases = {
            b"GET / HTTP/1.1\r\n\r\n": "it does not speak C-Kit",
            frame(b"\xc1\xc1\xc1"): "its 3 bytes are not a C-Kit packet",
            frame(b"\x93\x01\xa5rover")[:-3]: "it hung up in the middle of a packet",
            frame(b"\xdd\xff\xff\xff\xff"): "its 5 bytes are not a C-Kit packet",
            b"\xdd\xff\xff\xff\xff": "it does not speak C-Kit",
            frame(b"\x93\x63\xa5rover\xa4base"): "it speaks wire version 99",
        }
        cluster = self.start("tcp")
        before = peak_memory_kib(cluster)
        for data, reason in cases.items():
            self.assertEqual(answer_to(connect(cluster), data, "hung up" in reason), b"")
        self.assertEqual(answer_to(connect(cluster), b""), b"")
        self.assertLess(peak_memory_kib(cluster) - before, 16 << 10)
        self.assert_closed_for(cluster, [*cases.values(), "it said nothing within 5 s"])

    def test_no_key_and_the_wrong_key(self):
        cluster = self.start("tls")
        other = cluster.folder / "other.pem"
        subprocess.run([cluster.command, "keygen", other], check=True)
        for key in (None, other, cluster.folder / "team.pem"):
            self.assertEqual(answer_to(secure(connect(cluster), key), frame(b"\x91\x63")), b"")
        self.assert_closed_for(
            cluster, ["it has no key", "not one that this host trusts", "wire version 99"]
        )

    def test_a_thousand_connections(self):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        cluster = self.start("tls")
        before = peak_memory_kib(cluster)
        connections = [self.enterContext(connect(cluster)) for _ in range(1000)]
        self.assertEqual(connections[800].recv(1), b"")
        # The sanitizer keeps what is freed, so this is far more than the host needs.
        self.assertLess(peak_memory_kib(cluster) - before, 64 << 10)
        self.assert_undisturbed(cluster)
        self.assertIn("too many new connections are waiting", closings(cluster)[0])
        self.assertLess(len(closings(cluster)), 20)
