"""The same guard, whose senses and actions are now those of everybody below it."""

import ckit
import patrol

patrol.sense = lambda: {way["place"] for way in ckit.ask("intruder(?place)").solutions}
patrol.act = lambda action, place: ckit.act(ckit.term(action, place), report=False)
patrol.sleep = ckit.sleep
patrol.main()
