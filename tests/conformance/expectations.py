"""What must happen in each scenario, at every level. A function gets the trace and the robots."""


def select(trace, event, **fields):
    return [each for each in trace if {"event": event, **fields}.items() <= each.items()]


def expect(actual, expected):
    assert actual == expected, f"\nexpected {expected}\n   found {actual}"


def decisions(trace, *names):
    """What the planner wanted done, each with the second in which it did so and its priority."""
    wanted = select(trace, "wanted", agent="head", role="lead")
    return [
        (int(each["t"]), each["task"], each["priority"])
        for each in wanted
        if each["task"].startswith(names)
    ]


def endings(trace, agents, *names):
    return [
        f"{each['task']} {each['outcome']}"
        for each in select(trace, "ended")
        if each["agent"] in agents and each["task"].startswith(names)
    ]


def fires(trace, robots):
    expect(
        decisions(trace, "douse", "refill"),
        [(1, "douse(shed)", 0), (5, "refill", 0), (6, "douse(barn)", 0), (11, "douse(shed)", 0)],
    )
    expect(
        endings(trace, robots, "douse", "refill"),
        ["douse(shed) done", "refill done", "douse(barn) done", "douse(shed) done"],
    )


def deliveries(trace, robots):
    expect(
        [(task, priority) for _, task, priority in decisions(trace, "fetch", "drop")],
        [("fetch(box)", 2), ("drop(box)", 2), ("fetch(vase)", 0), ("fetch(mail)", 0)]
        + [("fetch(sand)", 1), ("fetch(blood)", 5), ("drop(blood)", 5)]
        + [("fetch(sand)", 1), ("drop(sand)", 1)],
    )
    expect(
        endings(trace, ["boss"], "deliver"),
        ["deliver(box) done", "deliver(vase) failed", "deliver(mail) cancelled"]
        + ["deliver(blood) done", "deliver(sand) done"],
    )
    expect(endings(trace, robots, "fetch(mail)"), ["fetch(mail) cancelled"])


def rivals(trace, robots):
    expect(sorted(endings(trace, ["boss"], "deliver")), [f"deliver({p}) done" for p in "abcd"])
    carrier, previous, waited = {}, {}, 0
    for action in select(trace, "action"):
        robot, (name, _, parcel) = action["agent"], action["task"].partition("(")
        if name == "deliver":
            continue
        if name == "fetch":
            carrier[parcel] = robot
        if name == "drop":
            expect(robot, carrier.pop(parcel))
            assert not previous[robot].startswith("sweep"), f"a rival took {robot} in between"
        waited += name == "sweep" and previous.get(robot, "").startswith("drop")
        previous[robot] = action["task"]
    assert waited, "no rival was waiting for a robot that held a parcel"
    assert select(trace, "ended", outcome="preempted"), "no alarm displaced anything"
    expect(select(trace, "summary")[0]["waiting"], [])


def terms(trace, robots):
    said = ["p", "p(a)", "p(a, b)", "p([a, b])", 'p("a, b")', 'p("1")', "größe", "p(1)"]
    expect(
        [sorted(answer["facts"]) for answer in select(trace, "answer", agent="boss")],
        [sorted(f"said({term})" for term in each) for each in (said, said[:-1])],
    )
