"""The same gardener, whose robot is everybody below its agent."""

import ckit
import gardener

gardener.sense = lambda gauge: float(ckit.ask(gauge).value(100))
gardener.act = lambda task: ckit.wait(ckit.act(task)).outcome == "done"
gardener.sleep = ckit.sleep
gardener.main()
