"""The audit of traces finds each fault that it looks for."""
import unittest

from audit import lost_reports, overlaps


def event(kind, agent, time=0, **fields):
    return {"event": kind, "agent": agent, "time": time, "task": "dig", "id": 1, **fields}


ISSUED = event("issued", "site")
BEGAN = event("action", "R1", 1)
FINISHED = event("action_ended", "R1", 3, outcome="done")
REPORTED = event("reported", "site")
ENDED = event("ended", "site", owned=True, outcome="done", by=["R1"])
SOUND = [ISSUED, BEGAN, FINISHED, REPORTED, ENDED]


def without(missing):
    return [each for each in SOUND if each is not missing]


class Audit(unittest.TestCase):
    def test_work_that_runs_twice_at_once(self):
        twice = ["dig ran on R1 and on R2 at once"]
        self.assertEqual(list(overlaps([*SOUND, event("action", "R2", 4)])), [])
        self.assertEqual(list(overlaps([*SOUND, event("action", "R2", 2)])), twice)
        self.assertEqual(list(overlaps([BEGAN, event("action", "R2", 4)])), twice)

    def test_reports_that_are_lost_repeated_or_untrue(self):
        for events, faults in [
            (SOUND, []),
            (without(REPORTED), ["site got 0 reports on an instruction for dig"]),
            ([*SOUND, REPORTED], ["site got 2 reports on an instruction for dig"]),
            (without(ENDED), ["the owner of dig saw it end []"]),
            (without(FINISHED), ["R1 never finished dig"]),
        ]:
            self.assertEqual(list(lost_reports(events, ["dig"])), faults)
