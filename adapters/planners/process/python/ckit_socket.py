"""The sockets behind `ckit.connect`."""

from __future__ import annotations

import io
import socket
import ssl
import threading
from typing import Any, Callable
from urllib.parse import urlsplit

CONNECT_LIMIT = 60  # s
KEEPALIVE = {"TCP_KEEPIDLE": 10, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 4}  # as at the kit's end


class _Tls(io.RawIOBase):
    """Unlike an SSLSocket, it lets one thread write while another waits to read."""

    def __init__(self, plain: socket.socket, context: ssl.SSLContext) -> None:
        self.plain, self.lock = plain, threading.Lock()
        self.incoming, self.outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.session = context.wrap_bio(self.incoming, self.outgoing)
        while True:
            try:
                self.session.do_handshake()
                return
            except ssl.SSLWantReadError:
                plain.sendall(self.outgoing.read())
                if not self.receive():
                    raise ConnectionError("the kit hung up; is its URL tls:// too?") from None

    def receive(self) -> bool:
        received = self.plain.recv(1 << 16)
        with self.lock:
            return self.incoming.write(received) > 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            try:
                with self.lock:
                    return int(self.session.read(len(buffer), buffer))
            except ssl.SSLWantReadError:
                if not self.receive():
                    return 0

    def send(self, data: bytes) -> int:
        """For one thread at a time."""
        with self.lock:
            taken = self.session.write(data)
            sealed = self.outgoing.read()
        self.plain.sendall(sealed)
        return taken


def _context(key: str | None, certificate: str | None, ca: str | None) -> ssl.SSLContext:
    if not key:
        raise ValueError("tls:// needs the path of a key: give `key`, or set CKIT_KEY")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False  # a key proves membership of the team, and not a name
    context.load_cert_chain(certificate or key, key)
    context.load_verify_locations(ca or key)
    return context


def _dial(host: str, port: int) -> socket.socket:
    plain = socket.create_connection((host, port), CONNECT_LIMIT)
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    for option in KEEPALIVE.keys() & vars(socket):
        plain.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), KEEPALIVE[option])
    plain.settimeout(None)  # a simulation answers only when this planner's turn comes
    return plain


def connect(
    url: str, key: str | None, certificate: str | None, ca: str | None
) -> tuple[Callable[[], bytes], Callable[[bytes], int]]:
    """Returns the functions that read a line, and that write some bytes."""
    parts = urlsplit(url)
    if parts.scheme == "unix":
        plain = socket.socket(socket.AF_UNIX)
        plain.connect(url[len("unix://") :])
    elif parts.scheme not in ("tcp", "tls") or not parts.hostname or not parts.port:
        raise ValueError(f"expected tcp://HOST:PORT, tls://HOST:PORT or unix://PATH, not {url!r}")
    elif parts.scheme == "tcp":
        plain = _dial(parts.hostname, parts.port)
    else:
        context = _context(key, certificate, ca)
        tls = _Tls(_dial(parts.hostname, parts.port), context)
        return io.BufferedReader(tls).readline, tls.send
    return plain.makefile("rb").readline, plain.send
