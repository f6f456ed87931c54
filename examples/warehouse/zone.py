"""A zone's planner. It ships an order by having one robot fetch it and then drop it."""

import ckit

order_of: dict[int, int] = {}  # the instruction that each action serves
shipped = 0


def take_step(name: str, parcel: ckit.Value, order: int) -> None:
    order_of[ckit.act(ckit.term(name, parcel), serves=order)] = order


ckit.offer("ship(?parcel)", together=True, slots=100)
for event in ckit.events():
    if event.kind == "instruction":
        take_step("fetch", event.task.args[0], event.id)
    elif event.kind == "cancel":
        order_of = {action: order for action, order in order_of.items() if order != event.id}
        ckit.finish(event.id, "cancelled")
    elif event.kind == "report" and (order := order_of.pop(event.id, 0)):
        if event.outcome == "preempted":  # the robot has gone to recharge, and will be back
            take_step(event.task.name, event.task.args[0], order)
        elif event.outcome != "done":
            ckit.finish(order, event.outcome, reason=event.reason)
        elif event.task.name == "fetch":
            take_step("drop", event.task.args[0], order)
        else:
            shipped += 1
            ckit.tell("shipped", shipped)
            ckit.finish(order)
