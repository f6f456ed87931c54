"""A robot's driver: it streams what its sensors say while it drives, and takes time to stop."""

import time

import ckit
from rover import TICK, Rover

rover = Rover()
order: ckit.Event | None = None
outcome = "done"

ckit.offer("drive(?metres)", stop_limit=3)
while True:
    for event in ckit.events(timeout=0):
        if event.kind == "instruction":
            order, outcome, rover.goal = event, "done", event.task.args[0]
        elif event.kind == "cancel":
            outcome, rover.goal = "cancelled", None

    # Work from another host is on a lease. Should the kit hang, the rover stops when that ends.
    if order and order.lease is not None and outcome == "done":
        asked = time.monotonic()
        left = ckit.lease(order.id) or 0
        rover.allow(left - (time.monotonic() - asked))
        if left == 0:
            outcome, rover.goal = "cancelled", None
    else:
        rover.allow(None)

    rover.tick()
    position = round(rover.position, 1)
    ckit.update(
        {ckit.term("position", ckit.AGENT): position, ckit.term("speed", ckit.AGENT): rover.speed},
        ttl=1,
    )

    # Until it says so, the kit gives it no other task.
    if order and rover.is_parked():
        ckit.finish(order.id, outcome, result=position)
        order = None
    ckit.sleep(TICK)
