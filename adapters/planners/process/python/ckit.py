"""Lets a Python program be a planner or a robot's driver.

Each function is one method of the planner protocol, and waits for its reply. Any thread may call.
When the run ends, the call in progress raises SystemExit. If `ckit` started the program, what it
prints goes to standard error from the first call on. Durations are in seconds.
"""

from __future__ import annotations

import contextlib
import functools
import json
import os
import re
import threading
from typing import Any, Callable, Iterable, Iterator, Mapping, NamedTuple, Sequence, Union

AGENT = os.environ.get("CKIT_AGENT", "")
"""The name of the agent that this program plans for."""
SEED = int(os.environ.get("CKIT_SEED", "0"))
"""The run's seed, for a planner that draws random numbers."""

BUSY, NOT_FOUND, EXISTS, CYCLE, INVALID = -32000, -32001, -32002, -32003, -32602
"""An Error's usual codes."""


class Error(Exception):
    """The kit refused a call."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


# ---- Terms ----


class Var(NamedTuple):
    """A variable in a pattern. With no name it matches anything."""

    name: str = ""

    def __str__(self) -> str:
        return f"?{self.name}" if self.name else "_"


class Term(NamedTuple):
    """A task or a fact's key. Its arguments are data, and are never parsed."""

    name: str
    args: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return _text(self.name) + (f"({', '.join(map(_text, self.args))})" if self.args else "")


Value = Union[bool, int, float, str, Term, Var, Sequence["Value"]]
"""An argument or a fact's value. Lists arrive as tuples, so every value can be a key of a dict."""
Text = Union[str, Term]
"""A term, or the text form of a term or a condition."""


def term(name: str, *args: Value) -> Term:
    """`term("goto", place)` is safe whatever is in `place`, as f"goto({place})" is not."""
    return Term(name, args)


def _text(value: Value) -> str:
    if isinstance(value, (Term, Var)):
        return str(value)
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, str) and re.fullmatch(
        r"(?!(true|false|not|and|_)$)[A-Za-z_]\w*", value, re.A
    ):
        return value
    return json.dumps(value, ensure_ascii=False)


_PLAIN = frozenset({str, int, float, bool})  # the same in JSON, and most of what is sent


def _encode_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value if type(value) in _PLAIN else _encode(value)
        for key, value in fields.items()
        if value is not None
    }


def _encode(value: Any) -> Any:
    if isinstance(value, Term):
        return {"name": value.name, "args": _encode(value.args)}
    if isinstance(value, Var):
        return {"var": value.name}
    if isinstance(value, (list, tuple)):
        return [_encode(item) for item in value]
    return _encode_fields(value) if isinstance(value, dict) else value


def _decode(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list):
        return tuple(map(_decode, value)) if value else ()
    if isinstance(value, dict):
        return Var(value["var"]) if "var" in value else Term(value["name"], _decode(value["args"]))
    return value


# ---- What the kit returns ----


class Fact(NamedTuple):
    name: str
    args: tuple[Any, ...]
    value: Any
    sources: tuple[str, ...] = ()

    @property
    def key(self) -> Term:
        return Term(self.name, self.args)


class Answer(NamedTuple):
    """It is true if the condition is known to hold."""

    facts: list[Fact]
    solutions: list[dict[str, Any]]  # the variables' values, by name, for each way that it holds
    holds: bool | None  # None if that depends on somebody who is silent
    complete: bool
    missing: list[str]
    stale: bool

    def __bool__(self) -> bool:
        return self.holds is True

    def value(self, default: Any = None) -> Any:
        """The value of the first fact."""
        return self.facts[0].value if self.facts else default


class Actuator(NamedTuple):
    """A member, or another role of this agent. The last three fields are set for a task."""

    name: str
    offers: tuple[Term, ...]
    idle: bool = False
    price: float | None = None
    displaces: int | None = None  # the priority of the work that would stop


class Event(NamedTuple):
    """What `next` returns. It is false if it is a timeout. The comments give each field's kinds."""

    kind: str
    id: int = 0
    task: Term = Term("")  # instruction, price, report
    priority: int = 0  # instruction, price
    share: tuple[int, int] = (1, 1)  # instruction, price, share: part k of n
    origin: str = ""  # instruction, price
    outcome: str = ""  # report
    by: tuple[str, ...] = ()  # report
    result: Any = None  # report
    reason: str = ""  # report, undelivered
    value: Any = None  # progress
    added: Sequence[Fact] = ()  # change, as are the next six
    removed: Sequence[Fact] = ()
    solutions: Sequence[dict[str, Any]] = ()
    removed_solutions: Sequence[dict[str, Any]] = ()
    holds: bool | None = None
    complete: bool = True
    missing: tuple[str, ...] = ()
    sender: str = ""  # message
    to: str = ""  # undelivered
    content: Any = None  # message, undelivered
    skipped: int = 0  # undelivered
    lease: float | None = None  # instruction: as `lease` returns it

    def __bool__(self) -> bool:
        return self.kind != "timeout"

    def __repr__(self) -> str:
        given = (
            f"{name}={value!r}"
            for name, value in zip(self._fields, self)
            if value != self._field_defaults.get(name)
        )
        return f"Event({', '.join(given)})"


def _facts(facts: list[dict[str, Any]]) -> list[Fact]:
    return [
        Fact(
            each["name"],
            _decode(each["args"]),
            _decode(each["value"]),
            tuple(each.get("sources", ())),
        )
        for each in facts
    ]


def _solutions(solutions: list[dict[str, Any]]) -> list[dict[str, Any]]:
    for each in solutions:
        for name, value in each.items():
            each[name] = _decode(value)
    return solutions


def _event(fields: dict[str, Any]) -> Event:
    known: dict[str, Any] = {}
    for key, value in fields.items():
        name = {"event": "kind", "from": "sender"}.get(key, key)
        if name in ("added", "removed"):
            known[name] = _facts(value)
        elif name in ("solutions", "removed_solutions"):
            known[name] = _solutions(value)
        elif name in Event._fields:  # a later kit may send more
            known[name] = _decode(value)
    return Event(**known)


# ---- The connection ----


class _Connection:
    """Of the threads that wait for replies, one reads, and passes on those that are not its own."""

    MAX_LINE = 4 << 20

    def __init__(self, readline: Callable[[], bytes], write: Callable[[bytes], int]) -> None:
        self.readline, self.write = readline, write
        self.encode = json.JSONEncoder(
            separators=(",", ":"), allow_nan=False, ensure_ascii=False, check_circular=False
        ).encode
        self.decode = json.JSONDecoder().raw_decode
        self.writing = threading.Lock()
        self.state = threading.Lock()
        self.changed = threading.Condition(self.state)
        self.arrived: dict[int | None, dict[str, Any]] = {}
        self.last_id = self.followers = 0
        self.reading = False

    def send(self, method: str, params: dict[str, Any], wants_reply: bool) -> int:
        message: dict[str, Any] = {"jsonrpc": "2.0", "method": method}
        message["params"] = _encode_fields(params)
        with self.writing:
            self.last_id += 1
            if wants_reply:
                message["id"] = self.last_id
            line = (self.encode(message) + "\n").encode()
            if len(line) > self.MAX_LINE:
                raise Error(INVALID, f"{method}: a call can be at most 4 MiB long")
            try:
                while line:
                    line = line[self.write(line) :]
            except BrokenPipeError:
                raise SystemExit(0) from None
            return self.last_id

    def read(self) -> None:
        """Reads one reply, and lets go of `state` meanwhile."""
        self.reading = True
        self.state.release()
        try:
            line = self.readline()
        finally:
            self.state.acquire()
            self.reading = False
            if self.followers:
                self.changed.notify_all()
        if not line.endswith(b"\n"):
            raise SystemExit(0)
        reply = self.decode(line.decode())[0]
        if reply["id"] is None and reply["error"]["code"] == BUSY:
            raise Error(BUSY, reply["error"]["message"])
        self.arrived[reply["id"]] = reply

    def receive(self, id: int) -> dict[str, Any]:
        with self.state:
            while id not in self.arrived:
                if self.reading:
                    self.followers += 1
                    self.changed.wait()
                    self.followers -= 1
                else:
                    self.read()
            return self.arrived.pop(id)


_connection: _Connection | None = None
_connecting = threading.Lock()


def _take_standard_streams() -> _Connection:
    """The program and its children can then neither read a reply nor print into a call."""
    replies, calls = os.fdopen(os.dup(0), "rb", closefd=False), os.dup(1)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    with contextlib.suppress(BrokenPipeError):
        os.write(calls, b"\n")  # ends a line that it had begun
    return _Connection(replies.readline, functools.partial(os.write, calls))


def _connect() -> _Connection:
    global _connection
    with _connecting:
        if _connection is None:
            if not AGENT:
                raise RuntimeError(
                    "start this from a mission, with `planner: {run: [python3, FILE]}`, "
                    "or set CKIT_URL to the URL of a `planner: {listen: URL}`"
                )
            _connection = _take_standard_streams()
        return _connection


def connect(
    url: str, key: str | None = None, *, certificate: str | None = None, ca: str | None = None
) -> None:
    """Becomes the planner of the agent that has `planner: {listen: URL}`, and sets AGENT.

    For tls://, `key` is the path of the team key, or of a private key that goes with `certificate`
    and `ca`. A connection that cannot be made, or that breaks, raises OSError.
    """
    import ckit_socket  # here, since ssl is slow to load

    global _connection, AGENT
    _connection = _Connection(*ckit_socket.connect(url, key, certificate, ca))
    try:
        AGENT = call("hello")["agent"]
    except SystemExit:
        raise ConnectionError(f"{url} closed the connection; check the scheme and key") from None


def call(method: str, **params: Any) -> Any:
    """Calls any method, and returns its result as plain JSON. A parameter of None is left out."""
    connection = _connection or _connect()
    reply = connection.receive(connection.send(method, params, True))
    if "error" in reply:
        raise Error(reply["error"]["code"], reply["error"]["message"])
    return reply["result"]


def notify(method: str, **params: Any) -> None:
    """The same without waiting, for a stream of facts. A mistake goes to the kit's log."""
    (_connection or _connect()).send(method, params, False)


def _call_unless_over(method: str, **params: Any) -> bool:
    try:
        call(method, **params)
    except Error as error:
        if error.code != NOT_FOUND:
            raise
        return False
    return True


# ---- Knowledge ----


def ask(
    condition: Text,
    *,
    fresh: bool | None = None,
    max_age: float | None = None,
    timeout: float | None = None,
    sources: bool | None = None,
    via: str | None = None,
) -> Answer:
    """How the condition holds over the merged facts of this agent and all below it."""
    got = call(
        "ask",
        condition=condition,
        fresh=fresh,
        max_age=max_age,
        timeout=timeout,
        sources=sources,
        via=via,
    )
    facts, solutions = _facts(got["facts"]), _solutions(got["solutions"])
    return Answer(facts, solutions, got["holds"], got["complete"], got["missing"], got["stale"])


def _given(value: Value | None) -> Value:
    """Left out, as other parameters of None are, it would be told as true."""
    if value is None:
        raise Error(INVALID, "tell: None is not a value; forget the fact instead")
    return value


def tell(fact: Text, value: Value = True, *, ttl: float | None = None) -> None:
    """Sets a fact of this planner's own. With `ttl` it is forgotten unless told again in time."""
    call("tell", fact=fact, value=_given(value), ttl=ttl)


def forget(pattern: Text) -> None:
    call("forget", fact=pattern)


def update(
    facts: Mapping[Any, Value], forget: Iterable[Text] = (), *, ttl: float | None = None
) -> None:
    """Forgets some facts and tells others, as one step. The keys of `facts` are texts or terms."""
    changes: list[dict[str, Any]] = [{"fact": pattern, "forget": True} for pattern in forget]
    changes += [{"fact": key, "value": _given(value)} for key, value in facts.items()]
    call("tell", facts=changes, ttl=ttl)


def watch(condition: Text, *, via: str | None = None) -> int:
    """Returns an id. The present state, and then each change, comes as a `change` event."""
    return int(call("watch", condition=condition, via=via)["id"])


def unwatch(id: int) -> None:
    call("unwatch", id=id)


# ---- Doing what others ask ----


def offer(
    task: Text,
    *,
    slots: int | None = None,
    price: float | str | None = None,
    together: bool | None = None,
    stop_limit: float | None = None,
) -> None:
    """Says that this planner can do a task. With `price="ask"` it gets `price` events."""
    call("offer", task=task, slots=slots, price=price, together=together, stop_limit=stop_limit)


def withdraw(task: Text) -> None:
    call("withdraw", task=task)


def quote(id: int, price: float | None) -> None:
    """Answers a `price` event."""
    call("quote", id=id, price=price)


def progress(id: int, value: Value) -> bool:
    """Tells the work's owner how it goes. False if the instruction is over."""
    return _call_unless_over("progress", id=id, value=value)


def lease(id: int) -> float | None:
    """How long an instruction may go on if the kit falls silent. None if it is on no lease."""
    left: float | None = call("lease", id=id)["lease"]
    return left


def finish(
    id: int, outcome: str = "done", *, result: Value | None = None, reason: str | None = None
) -> bool:
    """Ends an instruction: done, failed, refused or cancelled. False if it was over already."""
    return _call_unless_over("finish", id=id, outcome=outcome, result=result, reason=reason)


# ---- Having things done ----


def actuators(task: Text | None = None, *, serves: int | None = None) -> list[Actuator]:
    """This planner's actuators by name; for a task, those that offer it, with their prices."""
    return [
        Actuator(**{key: _decode(each[key]) for key in Actuator._fields if key in each})
        for each in call("actuators", task=task, serves=serves)
    ]


def act(
    task: Text,
    *,
    priority: int | None = None,
    actuator: str | None = None,
    prefer: str | None = None,
    serves: int | None = None,
    timeout: float | None = None,
    once: bool | None = None,
    offline: bool | None = None,
    escalate: bool | None = None,
    report: bool | None = None,
) -> int:
    """Starts a task and returns its id. A `report` event follows, unless `report` is False."""
    return int(call("act", **locals())["id"])


def desire(
    task: Text,
    *,
    priority: int | None = None,
    serves: int | None = None,
    timeout: float | None = None,
    once: bool | None = None,
    offline: bool | None = None,
    report: bool | None = None,
) -> int:
    """As `act`, but the task goes up, to the nearest superior that can have it done."""
    return int(call("desire", **locals())["id"])


def wait(id: int) -> Event:
    """Waits for the report of an action or a desire. Events about other things stay unread."""
    while (event := next(id=id)).kind != "report":
        pass
    return event


def cancel(id: int) -> None:
    """Stops an action or a desire. Its report still comes."""
    call("cancel", id=id)


# ---- Communications and organisation ----


def send(to: str, content: Text) -> None:
    """Sends a term to an agent. If it cannot be delivered, an `undelivered` event says so."""
    call("send", to=to, content=content)


def join(group: str) -> None:
    call("join", group=group)


def leave(group: str) -> None:
    call("leave", group=group)


def form(
    task: Text,
    team: int | str,
    *,
    group: str | None = None,
    among: Sequence[str] | None = None,
    host: str | None = None,
) -> str:
    """Forms a coalition for a task, of a size such as 2 or "2..4", and returns its name."""
    return str(call("form", **locals())["group"])


def dissolve(group: str) -> None:
    call("dissolve", group=group)


# ---- Waiting ----


def sleep(seconds: float) -> None:
    """Use it in place of time.sleep(), so that the planner also runs in virtual time."""
    call("sleep", seconds=seconds)


def now() -> float:
    """The kit's clock: virtual in a simulation, and 0 when the run began."""
    return float(call("sleep", seconds=0)["time"])


def next(timeout: float | None = None, *, id: int | None = None) -> Event:
    """Waits for the oldest unread event, or for the oldest about `id`."""
    return _event(call("next", timeout=timeout, id=id))


def events(timeout: float | None = None) -> Iterator[Event]:
    """Yields events until none comes within `timeout`. With 0, those that have come already."""
    while event := next(timeout):
        yield event


if not AGENT and "CKIT_URL" in os.environ:
    connect(os.environ["CKIT_URL"], os.environ.get("CKIT_KEY"))
