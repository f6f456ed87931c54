"""A1's program leads. A2's judges each proposal itself, and does its own pushing."""

import ckit


def refusal(**params):
    try:
        ckit.call("agree", **params)
    except ckit.Error as error:
        return str(error)
    raise AssertionError(f"agree took {params}")


def lead():
    peer = {"with": "A2"}
    assert "recipes:2:6: ?x is unbound" in refusal(**peer, recipes="recipe a\nstep b(?x)")
    assert "manual: expected true or false" in refusal(**peer, manual="yes")
    assert "with" in refusal()
    ckit.call("agree", **peer, recipes="recipe tidy\n step by(?peer, push(box))")
    assert "agreements" in refusal(**peer)
    assert ckit.wait(ckit.act("share(dance)")).outcome == "failed"
    assert ckit.wait(ckit.act("share(tidy)")).outcome == "done"
    assert ckit.ask("shared(A1, s2, by(A2, push(box)))").value() == "done"
    ckit.wait(ckit.act("propose(introduce(passed(some(time))))"))


def follow():
    ckit.offer("push")
    ckit.call("agree", **{"with": "A1"}, manual=True, follows=True)
    ckit.watch("proposal(A2, ?n, ?act)")
    answers = iter(["reject", "accept", "accept", "accept"])
    for event in ckit.events():
        if event.kind == "instruction":
            ckit.finish(event.id, "done")
        elif event.kind == "change" and event.added:
            ckit.act(next(answers))


lead() if ckit.AGENT == "A1" else follow()
