"""The same dispatcher at any level: instructions are its orders, and members its actuators."""

from typing import Any

import ckit
import dispatcher

orders: dict[int, dispatcher.Order] = {}  # by instruction
actions: dict[tuple[str, str], int] = {}  # by actuator and task
serving: dict[int, int] = {}  # each action's instruction


def believed(name: str, subject: ckit.Value, default: Any) -> Any:
    return ckit.ask(ckit.term(name, subject)).value(default)


def distances(order: ckit.Event) -> dict[str, float]:
    """In seconds of travel. A member that is a group has its own dispatcher say."""
    actuators = ckit.actuators(order.task, serves=order.id)
    return {each.name: each.price for each in actuators if each.price is not None}


def price(request: ckit.Event) -> float | None:
    return min(distances(request).values(), default=None)


def end(instruction: int, outcome: str) -> None:
    if orders.pop(instruction, None):
        ckit.finish(instruction, outcome)


def sense() -> dispatcher.Situation:
    for event in ckit.events(timeout=0):
        if event.kind == "price":
            ckit.quote(event.id, price(event))
        elif event.kind == "instruction":
            home = believed("home", event.task, "")
            order = dispatcher.Order(str(event.task), event.priority, distances(event), home)
            orders[event.id] = order
        elif event.kind == "cancel":
            end(event.id, "cancelled")
        elif event.kind == "report":
            instruction = serving.pop(event.id)
            if event.outcome != "cancelled":
                end(instruction, "done" if event.outcome == "done" else "refused")
    return dispatcher.Situation(list(orders.values()), room, crew)


def act(command: str, actuator: str, task: str) -> None:
    if command == "stop":
        ckit.cancel(actions.pop((actuator, task)))
        return
    instruction = next(id for id, order in orders.items() if order.task == task)
    actions[actuator, task] = ckit.act(task, actuator=actuator, serves=instruction)
    serving[actions[actuator, task]] = instruction


ckit.offer("patrol", price="ask")
ckit.offer("pursue", price="ask")
room = {each.name: believed("room", each.name, 1) for each in ckit.actuators()}
crew = believed("crew", ckit.AGENT, 1)
dispatcher.sense, dispatcher.act, dispatcher.sleep = sense, act, ckit.sleep
dispatcher.main()
