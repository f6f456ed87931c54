"""Delivers a parcel by fetching and dropping it."""

import ckit


def deliver(order):
    for step in "fetch", "drop":
        report = ckit.wait(ckit.act(ckit.Term(step, order.task.args), serves=order.id))
        if report.outcome != "done":
            return "cancelled" if ckit.next(0, id=order.id).kind == "cancel" else "failed"
    return "done"


ckit.offer("deliver(?parcel)", together=True)
for event in ckit.events():
    if event.kind == "instruction":
        ckit.finish(event.id, deliver(event))
