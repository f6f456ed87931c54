"""Douses each fire, and refills first if the water is low."""

import ckit

doused = set()
while True:
    fires = {fact.args[0] for fact in ckit.ask("fire(?place)").facts}
    doused &= fires
    for place in fires - doused:
        if ckit.ask("water").value() < 35:
            ckit.wait(ckit.act("refill"))
        ckit.act(ckit.term("douse", place))
        doused.add(place)
    ckit.sleep(0.1)
