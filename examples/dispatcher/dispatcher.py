"""Shares one machine's actuators among its orders: the most urgent order gets the nearest.

Run by itself, it works a toy crane with two arms.
"""

import sys
from typing import NamedTuple


class Order(NamedTuple):
    task: str
    urgency: int
    distance: dict[str, float]  # from each actuator that can do it
    home: str = ""  # the actuator that usually does it


class Situation(NamedTuple):
    orders: list[Order]
    room: dict[str, int]  # how many tasks each actuator can do at once
    crew: int  # how many actuators a task needs


SORT = Order("sort", 1, {"left": 1, "right": 2})
LIFT = Order("lift", 3, {"left": 9, "right": 4})
TOY_DAY = [[SORT], [SORT, LIFT], [SORT]]


def sense() -> Situation:
    return Situation(TOY_DAY[0], {"left": 1, "right": 1}, crew=1)


def act(command: str, actuator: str, task: str) -> None:
    print(command, actuator, task)


def sleep(seconds: float) -> None:
    TOY_DAY.pop(0)
    if not TOY_DAY:
        sys.exit()


def allocate(situation: Situation) -> set[tuple[str, str]]:
    """Which actuator does which task. Those that are left over help with the least urgent."""
    plan: set[tuple[str, str]] = set()
    load = dict.fromkeys(situation.room, 0)
    orders = sorted(situation.orders, key=lambda order: -order.urgency)
    for order in orders:
        free = [each for each in order.distance if load[each] < situation.room[each]]
        free.sort(key=lambda each: (each != order.home, order.distance[each], each))
        for actuator in free[: situation.crew] if len(free) >= situation.crew else []:
            plan.add((actuator, order.task))
            load[actuator] += 1
    for order in orders[-1:]:
        plan |= {(each, order.task) for each in order.distance if load[each] == 0}
    return plan


def main() -> None:
    doing: set[tuple[str, str]] = set()
    while True:
        plan = allocate(sense())
        for actuator, task in sorted(doing - plan):
            act("stop", actuator, task)
        for actuator, task in sorted(plan - doing):
            act("start", actuator, task)
        doing = plan
        sleep(0.1)


if __name__ == "__main__":
    main()
