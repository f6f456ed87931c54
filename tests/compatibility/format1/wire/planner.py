"""Has the two hosts send each kind of message. The site ends by saying all that it saw."""
import sys

import ckit


def do(task, **options):
    report = ckit.wait(ckit.act(task, **options))
    return [report.outcome, list(report.by), report.result or "nothing"]


def lead(ready):
    while not ckit.next(id=ready).holds:
        pass
    ckit.unwatch(ready)
    everything = "water = ?a and load = ?b and colour = ?c and awake = ?d and cold = ?e and at = ?f"
    seen = [sorted(ckit.ask(everything).solutions[0].items())]
    seen += [[fact.sources for fact in ckit.ask("fuel(_)", sources=True).facts]]
    low = ckit.watch("fuel(?r) < 30")
    ckit.next(id=low)
    seen += [do("sweep(hall)"), ckit.next(id=low).solutions[0]["r"]]
    seen += [do("lift(box)")]

    guard = ckit.act("guard", actuator="crew", offline=True)
    paint = ckit.act("paint")
    while ckit.next(id=paint).kind != "progress":
        pass
    seen += [do("roam", priority=5, once=True)]
    for action in paint, guard:
        ckit.cancel(action)
        seen += [ckit.wait(action).outcome]

    ckit.send("crane", "hail")
    seen += [next(event for event in ckit.events() if event.kind == "undelivered").to]
    ckit.offer("rescue", together=True)
    ckit.send("scout", "call_for_help")
    order = next(event for event in ckit.events() if event.kind == "instruction")
    seen += [do("hoist", serves=order.id)]
    ckit.finish(order.id, result="saved")
    next(event for event in ckit.events() if event.kind == "message")

    group = ckit.form("hoist", 1, group="pair", among=["crane"], host="far")
    seen += [do("hoist", actuator=group)]
    ckit.dissolve(group)
    ckit.send("scout", ckit.term("saw", seen))


def follow():
    for event in ckit.events():
        if event.kind == "price":
            ckit.quote(event.id, 1.5)
        elif event.kind == "cancel":
            ckit.finish(event.id, "cancelled")
        elif event.kind == "instruction" and event.task.name == "paint":
            ckit.progress(event.id, 0.25)
        elif event.kind == "instruction":
            ckit.tell("fuel(scout)", 20)
            ckit.finish(event.id, result=ckit.term("did", event.task, event.share))
        elif event.kind == "message" and event.content.name == "call_for_help":
            water = ckit.ask("water", via="site").value()
            ckit.send("site", ckit.term("thanks", ckit.wait(ckit.desire("rescue")).result, water))
        elif event.kind == "message":
            ckit.leave("site")


if ckit.AGENT == "scout":
    ckit.offer("sweep", price="ask")
    for task in "lift", "paint", "roam":
        ckit.offer(task)
    ckit.tell("ready")
else:  # before the other host comes, as it was in the recording
    readiness = ckit.watch("ready and water > 0")
ckit.sleep(0)
print("started", file=sys.stderr, flush=True)
lead(readiness) if ckit.AGENT == "site" else follow()
ckit.sleep(600)
