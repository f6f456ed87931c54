"""The robot's program. The person does nothing, so it is told to light the lamp itself."""

import ckit

SETTINGS = {
    "person": "person",
    "domain": """(define (domain lamps) (:predicates (lit ?lamp))
                   (:action light :parameters (?lamp) :precondition (and) :effect (lit ?lamp)))""",
    "strategies": "strategy one\n goal lit(Hall)\nperceive lit(_)\ncan light",
    "patience": 2,
}


def refusal(**changes):
    try:
        ckit.call("partner", **{**SETTINGS, **changes})
    except ckit.Error as error:
        return str(error)
    raise AssertionError(f"partner took {changes}")


ckit.offer("light")
assert "strategies:2:7: " in refusal(strategies="strategy one\n goal lot(Hall)")
assert "domain:1:" in refusal(domain="(define")
assert "patience: expected seconds" in refusal(patience="soon")
ckit.call("partner", **SETTINGS)
ckit.act("assist(light)")
for event in ckit.events():
    if event.kind == "instruction":
        assert ckit.ask("mode(robot)").value() == "active"
        ckit.tell("lit(Hall)")
        ckit.finish(event.id, "done")
