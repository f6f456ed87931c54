"""Records what two hosts say, and plays either's part against today's build of the other.

exchange.txt has a message a line, as JSON after its sender, with a blank line after each packet.
"""
import contextlib
import itertools
import json
import shutil
import tempfile
from pathlib import Path

from msgpack import ExtType
from wire_peer import talking_to

FOLDER = Path(__file__).resolve().parent / "format1" / "wire"
EXCHANGE = FOLDER / "exchange.txt"
OTHER = {"base": "far", "far": "base"}
PATIENCE_S, QUIET_S = 60, 1

LETTERS, HELLO, GREET = (1, 2, 34, 35), 3, 5
PORT, STAMP, OWN_PORT = 1, 4, 5
# An integer from each of these on is a duration, an id that is drawn at random, and a time of day.
LONG_TIME_NS, RANDOM, TIME_OF_DAY = 10**9, 2**40, 2**56


def to_json(value):
    if isinstance(value, ExtType):
        return {"var": value.data.decode()}
    return [to_json(item) for item in value] if isinstance(value, list) else value


def from_json(text):
    return json.loads(text, object_hook=lambda var: ExtType(1, var["var"].encode()))


def packets(exchange):
    for block in exchange.strip().split("\n\n"):
        lines = [line.split(" ", 1) for line in block.splitlines()]
        yield lines[0][0], [from_json(text) for _, text in lines]


def is_port(message, place):
    code = message[0]
    return code not in LETTERS and (place == PORT or place == OWN_PORT and code in (HELLO, GREET))


class Translation:
    """From the ids and ports that the real host chose then to those that it chooses now."""

    def __init__(self):
        self.ids, self.ports = {}, {}

    def agrees(self, old, new, ids):
        if isinstance(old, list) and isinstance(new, list):
            padded = itertools.chain(new, itertools.repeat(None))
            return all(self.agrees(a, b, ids) for a, b in zip(old, padded))
        if type(old) is int and type(new) is int and old >= RANDOM:
            return old >= TIME_OF_DAY or ids.setdefault(old, new) == new
        if type(old) is int and type(new) is int and old >= LONG_TIME_NS:
            return old / 2 < new < old * 2
        return not (old or new) or (old == new and type(old) is type(new))

    def learn(self, old, new):
        """Whether `new` is the message `old`, perhaps with more fields."""
        ids, ports = dict(self.ids), dict(self.ports)
        for place, (a, b) in enumerate(zip(old, itertools.chain(new, itertools.repeat(None)))):
            if place == OWN_PORT and is_port(old, place) and a and b:
                ports[a] = b
            elif place == PORT and is_port(old, place):  # the recorded end's, so unchanged
                if (a or 0) != (b or 0):
                    return False
            elif not (place == STAMP and old[0] not in LETTERS or self.agrees(a, b, ids)):
                return False
        self.ids, self.ports = ids, ports
        return True

    def with_ids(self, value):
        if isinstance(value, list):
            return [self.with_ids(item) for item in value]
        return self.ids.get(value, value) if type(value) is int else value

    def apply(self, message):
        message = self.with_ids(message)
        if len(message) > PORT and is_port(message, PORT):
            message[PORT] = self.ports.get(message[PORT], message[PORT])
        return message


@contextlib.contextmanager
def real(host):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
        with talking_to(host, OTHER[host], folder, PATIENCE_S) as peer:
            yield peer


def replay(exchange, host, patience_s=PATIENCE_S):
    """Fails unless the host says all that it did then. It may say more."""
    translation = Translation()

    def take(old):
        found = next((new for new in peer.heard if translation.learn(old, new)), None)
        if found:
            peer.heard.remove(found)
        return found

    with real(host) as peer:
        peer.patience_s = patience_s
        for sender, messages in packets(exchange):
            if sender != host:
                peer.say(map(translation.apply, messages))
                continue
            for old in messages:
                peer.wait(lambda: take(old), to_json(old))


def record():
    """It stands between the hosts, and passes on all that one says once that has fallen quiet."""
    blocks = []
    with real("base") as base, real("far") as far:
        for turn, (speaker, listener) in enumerate(itertools.cycle([(base, far), (far, base)])):
            while speaker.listen(QUIET_S):
                pass
            if not speaker.heard and not listener.heard and turn > 0:
                break
            messages, speaker.heard = speaker.heard, []
            if messages:
                lines = (f"{speaker.other} {json.dumps(to_json(each))}\n" for each in messages)
                blocks.append("".join(lines))
                listener.say(messages)
    exchange = "\n".join(blocks)
    assert '"saw"' in exchange, f"the site never came to its end:\n{exchange}"
    EXCHANGE.write_text(exchange)
