"""The scenarios and networks of the comparison, after section 7 of the Collective-Agents paper.

They were fixed before the first measurement. A change here makes a new benchmark, not a better
result.
"""

import random
from typing import Any

Mission = dict[str, Any]

SCENARIOS = 100
NETWORKS = ("full", "line", "hub")
PLACES = ("random", "hub")  # of the team's arbitrator, and so of whoever gets a flat team's tasks
LATENCY = "1ms"  # one way, on each link
TEAM = 10  # robots in a team, and teams in a larger one
SIDE = 20  # metres
SPEED = 2  # metres a second
MAP_NAME = "field.map"
MAP = f"type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n" + ("." * SIDE + "\n") * SIDE


def is_event_driven(seed: int) -> bool:
    return seed % 2 == 1


def robots(draw: random.Random, count: int) -> dict[str, Any]:
    names = (f"R{number}" for number in range(1, count + 1))
    return {
        name: {"host": name, "vehicle": {"at": draw.randrange(SIDE**2), "speed": SPEED}}
        for name in names
    }


def give_tasks(
    draw: random.Random, mission: Mission, group: str, witnesses: list[str], by_event: bool
) -> None:
    """Three tasks at first, and two more urgent ones later, each for one to three members.

    As in the paper, one task in five of an event-driven scenario waits for something to be seen.
    """
    agent = mission["agents"][group]
    times = [1.0, 1.0, 1.0, round(draw.uniform(5, 15), 2), round(draw.uniform(5, 15), 2)]
    for at, priority, place in zip(times, (3, 2, 1, 4, 5), draw.sample(range(SIDE**2), 5)):
        size = draw.randint(1, min(3, len(agent["members"])))
        goal: dict[str, Any] = {"priority": priority} | ({"form": size} if size > 1 else {})
        if by_event and priority == 5:
            alarm = f"alarm_{group}"
            agent["goals"] = [{"when": f"{alarm}(?place)", "do": "goto(?place)", **goal}]
            entry: dict[str, Any] = {"agent": draw.choice(witnesses), "tell": f"{alarm}({place})"}
        else:
            entry = {"agent": group, "do": f"goto({place})", **goal}
        mission["script"].append({"at": at, **entry})


def blank(agents: dict[str, Any]) -> Mission:
    network = {"latency": LATENCY}
    return {"world": {"map": MAP_NAME}, "network": network, "agents": agents, "script": []}


def small(seed: int, network: str, place: str) -> Mission:
    """Two to five robots on their own hosts. A seed gives the same tasks on every network."""
    draw = random.Random(seed)
    mission = blank(robots(draw, draw.randint(2, 5)))
    names = list(mission["agents"])
    hub, anywhere = names[len(names) // 2], draw.choice(names)
    mission["agents"]["team"] = {"host": hub if place == "hub" else anywhere, "members": names}
    give_tasks(draw, mission, "team", names, is_event_driven(seed))
    if network == "line":
        mission["network"] |= {"only_links": True, "links": list(zip(names, names[1:]))}
    elif network == "hub":
        spokes = [(hub, name) for name in names if name != hub]
        mission["network"] |= {"only_links": True, "links": spokes}
    return mission


def fleet(seed: int, count: int, local: bool) -> Mission:
    """Teams of ten, in tens, on a full network. Each group is on one of its robots' hosts.

    The five tasks go to the whole fleet or, with `local`, each team of robots gets its own five.
    """
    draw = random.Random(seed)
    mission = blank(robots(draw, count))
    below = {name: [name] for name in mission["agents"]}
    level = 0
    while len(below) > 1:
        level += 1
        names, groups = list(below), {}
        for first in range(0, len(names), TEAM):
            group, members = f"G{level}_{first // TEAM + 1}", names[first : first + TEAM]
            groups[group] = [robot for member in members for robot in below[member]]
            mission["agents"][group] = {"host": draw.choice(groups[group]), "members": members}
        below = groups
        if level == 1 if local else len(below) == 1:
            for group, witnesses in below.items():
                give_tasks(draw, mission, group, witnesses, is_event_driven(seed))
    return mission


def shape(count: int, kind: str) -> Mission:
    """A hierarchy for Table 1: one "group", a "balanced" binary tree or the "deepest" one.

    First the last robot sees something that only R1 can deal with. Then comes a task for any.
    """
    names = [f"R{number}" for number in range(1, count + 1)]
    agents: dict[str, Any] = {name: {"actions": {"muster": {"takes": "1s"}}} for name in names}
    agents["R1"]["actions"]["answer"] = {"takes": "1s"}

    def join(members: list[str]) -> str:
        if len(members) == 1:
            return members[0]
        if kind != "group":
            cut = len(members) // 2 if kind == "balanced" else 1
            members = [join(members[:cut]), join(members[cut:])]
        name = f"G{len(agents) - count + 1}"
        agents[name] = {"members": members}
        return name

    top = join(names)
    agents[top]["goals"] = [{"when": "alarm", "do": "answer"}]
    script = [
        {"at": 1, "agent": names[-1], "tell": "alarm"},
        {"at": 3, "agent": top, "do": "muster"},
    ]
    return {"network": {"latency": LATENCY}, "agents": agents, "script": script}
