"""Makes each trip that it is asked to, and refuels first if the tank would not last."""

import ckit

LITRES_FOR_A_TRIP = 30


def trip(order: ckit.Event) -> str:
    if ckit.ask("fuel").value() < LITRES_FOR_A_TRIP:
        ckit.wait(ckit.act("refuel", serves=order.id))
    return ckit.wait(ckit.act(ckit.Term("drive", order.task.args), serves=order.id)).outcome


ckit.offer("take_to(?place)")
for event in ckit.events():
    if event.kind == "instruction":
        ckit.finish(event.id, trip(event))
