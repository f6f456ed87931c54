"""The crew's program leads, and its members' programs follow. A fails, and B steps in."""

import ckit

PLANS = """
plan haul(?box)
  role lifter
  lifter: lift(?box)
  leader: tell hauled(?box)
end
"""


def refusal(method, **params):
    try:
        ckit.call(method, **params)
    except ckit.Error as error:
        return str(error)
    raise AssertionError(f"{method} took {params}")


def lead():
    assert "plans:2:3: unknown role x" in refusal("lead", plans="plan a\n  x: go\nend")
    assert "expected team, weak or strong" in refusal("lead", commitment="firm")
    assert "depth" in refusal("lead", depth=0)
    assert "patience" in refusal("lead", patience="soon")
    assert "list of names" in refusal("lead", borrows_from="A")
    assert "none named x" in refusal("project", plans=PLANS, plan="x", roles=[])
    part = ckit.call("project", plans=PLANS, plan="haul", roles=["lifter"])
    assert part == {"steps": "lifter: lift(?box)\n"}

    ckit.call("lead", plans=PLANS, commitment="weak", depth=2, patience=30)
    ckit.sleep(1)
    work = ckit.act("haul(crate)")
    ckit.sleep(7)
    assert ckit.ask("collective_intention(crew, haul(crate))").value() == 2
    assert ckit.ask("committed(?who, crew, _)").solutions == [{"who": "B"}]
    assert ckit.wait(work).outcome == "done" and ckit.ask("hauled(crate)")
    ckit.tell("passed")
    ckit.sleep(100)


def follow():
    ckit.offer("lift")
    ckit.call("follow")
    for event in ckit.events():
        if event.kind == "instruction":
            ckit.sleep(5)
            ckit.finish(event.id, "failed" if ckit.AGENT == "A" else "done")


lead() if ckit.AGENT == "crew" else follow()
